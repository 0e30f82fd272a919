package furrow.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.Batch;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What works on whole batches of an imported column gives what a plain loop over its rows gives. */
class BatchEdgesTest extends InSession {
    private static final int ROWS = 3 * Batch.ROWS + 77;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({
        "0, 255",
        "-128, 255",
        "1000, 65535",
        "-7, 4294967295",
        "5, 4294967296",
        "9223372036854775800, 7",
        "9223372036854775500, 300",
        "-9223372036854775807, 70000"
    })
    void rangesHoldAtEveryStoredWidth(long least, long span) throws IOException {
        List<Long> values = rows(row -> row > 4 && random.nextInt(5) == 0
                ? null
                : (Long) (least + (row < 5 ? row % 2 * span : random.nextLong(span + 1))));
        load(rows(_ -> 0), values);
        List<Long> limits = List.of(least, least + span, least + span / 2, least - 1 + span, 0L, Long.MAX_VALUE);
        for (long low : limits) {
            for (long high : limits) {
                long count = values.stream()
                        .skip(3)
                        .filter(value -> value != null && value >= low && value <= high)
                        .count();
                assertThat(cells("x[4:.N][v >= %d & v <= %d, .N]".formatted(low, high)))
                        .containsExactly("" + count);
                assertThat(cells("x[, v %%in%% c(%d, %d)]".formatted(low, high)))
                        .isEqualTo(values.stream()
                                .map(value -> value != null && (value == low || value == high) ? "TRUE" : "FALSE")
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "1, 5000", "3, 3000", "900, 3", "2, 1"})
    void runningValuesCrossBatchesButNotGroups(int groups, int oneMissingIn) throws IOException {
        List<Integer> keys = rows(_ -> random.nextInt(groups));
        List<Long> values = rows(row ->
                row != Batch.ROWS + 1 && random.nextInt(oneMissingIn) == 0 ? null : (Long) random.nextLong(-50, 50));
        load(keys, values);
        BinaryOperator<Long> carry = (before, own) -> own == null ? before : own;
        assertThat(byGroup("cumsum(v)")).isEqualTo(running(keys, values, ifBoth(Long::sum)));
        assertThat(byGroup("cummin(v)")).isEqualTo(running(keys, values, ifBoth(Math::min)));
        assertThat(byGroup("as.integer(cummax(v + 0.0))")).isEqualTo(running(keys, values, ifBoth(Math::max)));
        assertThat(byGroup("nafill(v, \"locf\")")).isEqualTo(running(keys, values, carry));
        assertThat(byGroup("nafill(v, \"nocb\")"))
                .isEqualTo(running(keys.reversed(), values.reversed(), carry).reversed());
    }

    @Test
    void plainTextWithGapsIsSearchedAndJoined() throws IOException {
        List<String> texts = rows(row -> random.nextInt(3) == 0 ? null : "né".repeat(random.nextInt(14)) + row + "ab");
        load(rows(_ -> 0), texts);
        // A text that is computed has an entry for each row, as a long file's unique texts have.
        session.run("x <- x[, .(v = substring(v, 1))]").close();
        assertThat(cells("x[, nchar(v)]")).isEqualTo(mapped(texts, text -> "" + text.length()));
        assertThat(cells("x[, endsWith(v, \"1ab\")]")).isEqualTo(mapped(texts, text -> logical(text.endsWith("1ab"))));
        assertThat(cells("x[, startsWith(v, \"nénénén\")]"))
                .isEqualTo(mapped(texts, text -> logical(text.startsWith("nénénén"))));
        assertThat(cells("x[, v %flike% \"bnéné\" | v %flike% \"éné12\"]"))
                .isEqualTo(texts.stream()
                        .map(text -> logical(text != null && text.contains("éné12")))
                        .toList());
        assertThat(cells("x[, paste(v, v, sep = \"/\")]"))
                .isEqualTo(texts.stream()
                        .map(text -> text == null ? "NA/NA" : text + "/" + text)
                        .toList());
        List<String> members = texts.stream().filter(Objects::nonNull).limit(60).toList();
        assertThat(cells("x[, v %in% c(NA, "
                        + members.stream().map(Lexer::quoteText).collect(joining(", ")) + ")]"))
                .isEqualTo(texts.stream()
                        .map(text -> logical(text == null || members.contains(text)))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"5, 6", "300, 300", "300, 9000", "3000, 6000"})
    void scatteredNumbersAreFoundInASet(int members, int distinct) throws IOException {
        long step = 1_000_000_007_000L;
        List<Long> values = rows(_ -> random.nextInt(9) == 0 ? null : (Long) (step * random.nextInt(distinct)));
        load(rows(_ -> 0), values);
        assertThat(cells("x[, v %%in%% ((0:%d) * %d)]".formatted(members - 1, step)))
                .isEqualTo(values.stream()
                        .map(value -> logical(value != null && value / step < members))
                        .toList());
    }

    @Test
    void aFewAccentsLeaveTheOtherRowsRight() throws IOException {
        List<String> texts = rows(row -> random.nextInt(9) == 0
                ? null
                : (random.nextInt(20) == 0 || row == ROWS - 1 ? "áÁſ".substring(random.nextInt(3)) : "C") + "!az{@AZ["
                        + row);
        load(rows(_ -> 0), texts);
        assertThat(cells("x[, toupper(v)]")).isEqualTo(mapped(texts, text -> text.toUpperCase(Locale.ROOT)));
        assertThat(cells("x[, tolower(v)]")).isEqualTo(mapped(texts, text -> text.toLowerCase(Locale.ROOT)));
        assertThat(cells("x[, nchar(v)]")).isEqualTo(mapped(texts, text -> "" + text.length()));
        assertThat(cells("x[, substr(v, 2, 5)]")).isEqualTo(mapped(texts, text -> text.substring(1, 5)));
        assertThat(cells("x[, v %like% \"^(C|Á.)!.*7$\"]"))
                .isEqualTo(texts.stream()
                        .map(text -> logical(text != null && text.matches("(C|Á.)!.*7")))
                        .toList());
    }

    private static <T> List<T> rows(IntFunction<T> cell) {
        return IntStream.range(0, ROWS).mapToObj(cell).toList();
    }

    private static String logical(boolean value) {
        return value ? "TRUE" : "FALSE";
    }

    private static List<String> mapped(List<String> texts, UnaryOperator<String> function) {
        return texts.stream()
                .map(text -> text == null ? null : function.apply(text))
                .toList();
    }

    private static BinaryOperator<Long> ifBoth(BinaryOperator<Long> step) {
        return (before, own) -> before == null || own == null ? null : step.apply(before, own);
    }

    private static List<String> running(List<Integer> keys, List<Long> values, BinaryOperator<Long> step) {
        Map<Integer, Long> latest = new HashMap<>();
        List<String> results = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            Integer key = keys.get(row);
            latest.put(key, latest.containsKey(key) ? step.apply(latest.get(key), values.get(row)) : values.get(row));
            results.add(Objects.toString(latest.get(key), null));
        }
        return results;
    }

    private void load(List<Integer> keys, List<?> values) throws IOException {
        Stream<String> lines = rows(row -> keys.get(row) + "," + Objects.toString(values.get(row), "")).stream();
        Path file = Files.writeString(folder.resolve("x.csv"), lines.collect(joining("\n", "k,v\n", "\n")));
        session.run("x <- fread(" + Lexer.quoteText(file.toString()) + ")").close();
    }

    private List<String> byGroup(String formula) {
        return cells("x[, .(k, v)][, r := " + formula + ", by = k][, r]");
    }

    private List<String> cells(String query) {
        try (Result result = session.run(query)) {
            Snapshot answer = result.snapshot();
            return Arrays.asList(answer.cells(0, 0, (int) answer.table().rows(), ZoneOffset.UTC));
        }
    }
}
