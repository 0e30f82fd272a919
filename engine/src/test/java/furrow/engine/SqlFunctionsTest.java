package furrow.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.error.FurrowException;
import furrow.engine.task.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares SQL's functions with DuckDB's on awkward values. */
class SqlFunctionsTest {
    private static final Path LISTS = Sessions.ROOT.resolve("engine/src/test/sql");

    /** For each column its name, its type and its values. An empty one is NULL, and {@code __} is the empty text. */
    private static final List<List<String>> COLUMNS =
            """
            id|INTEGER|1|2|3|4|5|6|7|8
            g|INTEGER|1|1|1|2|3|1|1|4
            i|BIGINT|7|-7|0||1250|-15|2|3
            n|INTEGER|2|-3|0||2|5|-1|
            m|DECIMAL(12,2)|2.50|-2.55|0||1234.56|-0.05|3.50|0.25
            q|DECIMAL(6,3)|1.125|2|0||-0.001|7|3.5|
            x|DOUBLE|2.5|-0.5|0||1.005|nan|inf|-1e300
            y|DOUBLE|0.5|-2.5|0||1234.5678|3.5|1.25|-0.125
            b|BOOLEAN|true|false|true||false|true|false|
            s|VARCHAR|Hello, world|a_b%c|__||  Été 😀 |a,b,,c|l|ccc
            p|VARCHAR|l|a%|x||É|,|__|c
            v|VARCHAR|12|-2.5|n/a|| 1e2 |__|1|0
            d|DATE|2024-01-31|2024-02-29|1969-12-31||2023-01-01|2020-12-31|2000-03-31|2024-12-30
            e|DATE|2024-02-29|2023-02-28|1970-01-01||2022-12-25|2021-01-04|2000-02-29|
            ts|TIMESTAMP|2024-01-31 10:20:30.5|2024-02-29 23:59:59.999|1969-12-31 23:30:00||2023-01-01|2024-03-10 07:30:00|2024-11-03 12:00:00.000012|2000-01-01
            tu|TIMESTAMP|2024-02-29 09:00:00|2023-02-28 12:00:00|1970-01-01 00:10:00||2023-01-01|2024-03-03 08:00:00|2020-05-31 13:00:00|
            tz|TIMESTAMPTZ|2024-03-09 17:00:00+00|2024-03-01 02:00:00+00|1999-12-31 23:59:59+00||2024-11-03 06:30:00+00|2024-03-10 07:30:00+00|2024-07-01 00:00:00.25+00|2024-11-02 12:00:00+00
            tm|TIME|10:20:30.5|23:59:59|00:00:00||12:00:00|01:02:03|22:00:00|
            """.lines().map(line -> List.of(line.split("\\|", -1))).toList();

    private static final int ROWS = COLUMNS.getFirst().size() - 2;
    private static final int NULL_ROW = 3;
    private static final Pattern WORD = Pattern.compile("'[^']*'|\\w+");

    private static SqlOracle oracle;

    @BeforeAll
    static void makeTheTable(@TempDir Path cache) throws SQLException {
        oracle = new SqlOracle(cache, List.of(Tuning.DEFAULT));
        oracle.execute(table());
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    static String table() {
        String names = COLUMNS.stream().map(List::getFirst).collect(Collectors.joining(", "));
        return IntStream.range(0, ROWS)
                .mapToObj(row -> "(" + withConstants(names, row) + ")")
                .collect(Collectors.joining(
                        ", ", "CREATE TABLE t AS SELECT * FROM (VALUES ", ") AS given(" + names + ")"));
    }

    static Stream<String> expressions() throws IOException {
        return lines("expressions.txt");
    }

    static Stream<String> aggregates() throws IOException {
        return lines("aggregates.txt");
    }

    @ParameterizedTest
    @MethodSource
    void expressions(String line) throws SQLException {
        if (!isRefused(line)) {
            oracle.assertSame("SELECT " + line + " FROM t ORDER BY id", true);
            for (int row : new int[] {NULL_ROW, Math.floorMod(line.hashCode(), ROWS), 0}) {
                oracle.assertSame("SELECT " + withConstants(line, row), true);
            }
        }
    }

    @ParameterizedTest
    @MethodSource
    void aggregates(String line) throws SQLException {
        if (!isRefused(line)) {
            for (String rest :
                    List.of("", "WHERE id > 8", "GROUP BY g ORDER BY g", "WHERE id > 8 GROUP BY g", "WHERE id = 1")) {
                oracle.assertSame("SELECT " + line + " FROM t " + rest, true);
            }
        }
    }

    private static boolean isRefused(String line) {
        if (line.startsWith("! ")) {
            String[] parts = line.substring(2).split(" => ", -1);
            String query = "SELECT " + parts[0] + " FROM t";
            assertThatThrownBy(() -> oracle.expected(query))
                    .as("DuckDB: " + query)
                    .isInstanceOf(SQLException.class);
            assertThatThrownBy(() -> SqlOracle.rows(oracle.sessions().getFirst(), query))
                    .isInstanceOf(FurrowException.class)
                    .hasMessageContaining(parts[1]);
        }
        return line.startsWith("! ");
    }

    private static Stream<String> lines(String file) throws IOException {
        return Files.readAllLines(LISTS.resolve(file)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"));
    }

    private static String withConstants(String text, int row) {
        return WORD.matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(COLUMNS.stream()
                        .filter(column -> column.getFirst().equals(word.group()))
                        .map(column -> "CAST(" + literal(column.get(row + 2)) + " AS " + column.get(1) + ")")
                        .findFirst()
                        .orElse(word.group())));
    }

    private static String literal(String cell) {
        return cell.isEmpty() ? "NULL" : cell.equals("__") ? "''" : "'" + cell + "'";
    }
}
