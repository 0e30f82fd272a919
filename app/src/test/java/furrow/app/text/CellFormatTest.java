package furrow.app.text;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellFormatTest {
    @Test
    void aNumberInAnyWidthIsExactOrSaysThatItIsNot() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20_000; trial++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
            String exact =
                    trial % 2 == 0 ? ValueText.of(value) : Long.toString(random.nextLong() >> random.nextInt(64));
            int cells = random.nextInt(2, 26);
            String shown = new CellFormat(DataType.DOUBLE, random.nextInt(8), NumberStyle.EXACT).fit(exact, cells);

            assertThat(shown.length()).as(exact).isLessThanOrEqualTo(cells);
            if (shown.startsWith("≈")) {
                double ratio = Double.parseDouble(shown.substring(1)) / Double.parseDouble(exact);
                assertThat(ratio).as(exact + " as " + shown).isBetween(0.66, 1.34);
            } else if (!shown.matches("#+")) {
                assertThat(new BigDecimal(shown.strip())).isEqualByComparingTo(exact);
            }
        }
    }

    @Test
    void aSmallNumberIsNeverShownAsZero() {
        assertThat(new CellFormat(DataType.DOUBLE, 2, NumberStyle.EXACT).fit("0.000001234", 7))
                .isEqualTo("≈1.2e-6");
    }

    @Test
    void decimalPointsLineUp() {
        CellFormat format = CellFormat.of(DataType.DOUBLE, new String[] {"1.25", null, "NaN", "1e+20"});
        assertThat(Stream.of("3", "3.5", "Inf", "1e+20").map(format::show))
                .containsExactly("3.00", "3.50", "Inf", "1e+20");
    }

    @Test
    void missingEmptyAndTheTextNaAllDiffer() {
        CellFormat format = new CellFormat(DataType.TEXT, 0, NumberStyle.EXACT);
        assertThat(Stream.of(null, "", "NA").map(format::show)).containsExactly("NA", "", "\"NA\"");
    }

    @Test
    void textIsCutByItsWidthAndItsControlsAreSpelledOut() {
        CellFormat format = new CellFormat(DataType.TEXT, 0, NumberStyle.EXACT);
        assertThat(format.fit("東京都庁", 6)).isEqualTo("東京…");
        assertThat(Visible.cutInside("Distribution centre 007", 12)).isEqualTo("Distrib… 007");
        assertThat(format.fit("東京都", 6)).isEqualTo("東京都");
        assertThat(format.show("a\n\033[2J" + (char) 0x9b + (char) 0x202e)).isEqualTo("a\\n\\x1b[2J\\x9b\\u202e");
    }

    @Test
    void figuresKeepThreeDigits() {
        assertThat(LongStream.of(0, 999, 12_345, 999_999, 1_234_000_000_000L).mapToObj(Figures::time))
                .containsExactly("0 ns", "999 ns", "12.3 µs", "1.00 ms", "1230 s");
        assertThat(Figures.size(3_000_000_000L, 1)).isEqualTo("3,000,000,000 rows × 1 column");
    }

    @Test
    void aFileNameBecomesAPlainName() {
        assertThat(Stream.of("My trades (1).csv", "2024.csv.gz", "if.csv", "DT.csv", "taken.tsv", "données.csv")
                        .map(file -> TableNames.of(Path.of(file), "taken"::equals)))
                .containsExactly("My_trades_1", "t_2024", "t_if", "t_DT", "taken_2", "données");
    }
}
