package furrow.app.text;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberStyleTest {
    @Test
    void eachStyleWritesItsWay() {
        assertThat(Stream.of(NumberStyle.values()).map(style -> style.write("1234.56789")))
                .containsExactly(
                        "1,234.57",
                        "1234.56789",
                        "1,234.56789",
                        "1,235",
                        "1,234.57",
                        "1,234.5679",
                        "123,456.8%",
                        "1.235e3",
                        "$1,234.57",
                        "€1,234.57",
                        "£1,234.57",
                        "¥1,235");
        assertThat(NumberStyle.DOLLARS.write("-1234.5")).isEqualTo("-$1,234.50");
        assertThat(NumberStyle.TWO_DECIMALS.write("9007199254740993")).isEqualTo("9,007,199,254,740,993.00");
        assertThat(NumberStyle.TWO_DECIMALS.write("-0.000123")).isEqualTo("-0.00012");
    }

    @Test
    void noStyleAndNoWidthShowsASmallNumberAsZero() {
        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < 3000; trial++) {
            String exact =
                    ValueText.of(random.nextGaussian() * Math.pow(10, -random.nextInt(trial % 2 == 0 ? 9 : 300)));
            for (NumberStyle style : NumberStyle.values()) {
                String shown = CellFormat.readable(
                                "x", DataType.DOUBLE, new String[] {"1.25", "3.3333333333333335"}, false)
                        .in(style, random.nextInt(-3, 2))
                        .fit(exact, random.nextInt(2, 20));
                assertThat(shown.replaceFirst("e.*", ""))
                        .as("%s in %s", exact, style)
                        .containsPattern("[1-9#]");
            }
        }
    }
}
