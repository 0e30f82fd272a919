package furrow.engine.io;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.Result;
import furrow.engine.column.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs of plainly written cells have readers of their own, which must agree with the one that takes any cell. */
class PlainCellsTest extends ImportFixture {
    private static final String NOISE = "0099-+.eE :TN";
    private static final List<Function<Random, String>> KINDS = List.of(
            random -> Integer.toString(random.nextInt() >> (5 + random.nextInt(26))),
            random -> Long.toString(random.nextLong() >> random.nextInt(12)),
            random -> BigDecimal.valueOf(random.nextInt() >> (8 + random.nextInt(24)), random.nextInt(9))
                    .toPlainString(),
            random -> BigDecimal.valueOf(random.nextGaussian() * Math.pow(10, random.nextInt(-7, 15)))
                    .toPlainString(),
            random -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-320, 305))),
            random -> new BigDecimal(random.nextGaussian() * 1e-9)
                    .round(new MathContext(19))
                    .toString(),
            random -> random.nextBoolean() ? "TRUE" : "false",
            random -> LocalDate.ofEpochDay(19_750 + random.nextInt(70)).toString(),
            random ->
                    Instant.ofEpochMilli(1_700_000_000_000L + random.nextInt()).toString());

    @Test
    void anOddCellIsReadAlikeBeforeAndAfterManyPlainOnes() {
        Random random = new Random(2);
        useChunksOf(4000);
        Set<String> types = new HashSet<>();
        for (int round = 0; round < 25; round++) {
            List<List<String>> columns = IntStream.range(0, 20 * KINDS.size())
                    .mapToObj(k -> column(KINDS.get(k % KINDS.size()), random))
                    .toList();
            Result last = read(csv(columns), "sep", ";");
            Result first = read(csv(columns.stream().map(List::reversed).toList()), "sep", ";");
            for (int k = 0; k < columns.size(); k++) {
                assertThat(last.columns().get(k))
                        .as(columns.get(k).getLast())
                        .isEqualTo(first.columns().get(k).reversed());
            }
            assertThat(last.types()).isEqualTo(first.types());
            types.addAll(last.types());
        }
        assertThat(types).contains("text", "double", "integer", "date", "logical");
    }

    @Test
    void doublesAreThoseThatJavaReads() {
        Random random = new Random(3);
        for (Function<Random, String> kind : KINDS.subList(2, 6)) {
            List<String> cells =
                    Stream.generate(() -> kind.apply(random)).limit(50_000).toList();
            assertThat(read(csv(List.of(cells, cells)), "sep", ";").columns().getFirst())
                    .isEqualTo(cells.stream()
                            .map(cell -> ValueText.of(Double.parseDouble(cell)))
                            .toList());
        }
    }

    @Test
    void aLongNumberIsADoubleOnlyIfThatGivesItsDigitsBack() {
        Random random = new Random(4);
        List<List<String>> columns = Stream.generate(() -> List.of(
                        "0.5",
                        "1.25",
                        new BigDecimal(
                                        BigInteger.valueOf(10 * random.nextLong(1L << 47, 1L << 55) + 7),
                                        random.nextInt(4, 22))
                                .toPlainString()))
                .limit(3000)
                .toList();
        List<String> types = read(csv(columns), "sep", ";").types();
        for (int k = 0; k < columns.size(); k++) {
            BigDecimal written = new BigDecimal(columns.get(k).getLast());
            BigDecimal held = new BigDecimal(written.doubleValue())
                    .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN));
            boolean faithful = held.compareTo(written) == 0
                    || BigDecimal.valueOf(written.doubleValue()).compareTo(written) == 0;
            assertThat(types.get(k)).as("%s", written).isEqualTo(faithful ? "double" : "text");
        }
        assertThat(types).contains("double", "text");
    }

    /** Plain cells, perhaps with gaps, and last one in which a character is changed, added or dropped. */
    private static List<String> column(Function<Random, String> kind, Random random) {
        String gap = List.of("", "NA", "null").get(random.nextInt(3));
        int gaps = random.nextInt(3);
        List<String> cells = new ArrayList<>();
        for (int row = 0; row < 40; row++) {
            cells.add(random.nextInt(5) < gaps ? gap : kind.apply(random));
        }
        StringBuilder odd = new StringBuilder(random.nextInt(8) == 0 ? "-0.0" : kind.apply(random));
        int at = random.nextInt(odd.length());
        int noise = random.nextInt(NOISE.length());
        cells.add(odd.replace(at, at + random.nextInt(3), NOISE.substring(noise, noise + random.nextInt(2)))
                .toString());
        return cells;
    }

    private static String csv(List<List<String>> columns) {
        StringBuilder text = new StringBuilder(
                IntStream.range(0, columns.size()).mapToObj(k -> "c" + k).collect(Collectors.joining(";", "", "\n")));
        for (int row = 0; row < columns.getFirst().size(); row++) {
            int at = row;
            text.append(columns.stream().map(column -> column.get(at)).collect(Collectors.joining(";", "", "\n")));
        }
        return text.toString();
    }
}
