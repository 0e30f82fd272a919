package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.ValueText;
import furrow.engine.table.Table;
import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random queries give DuckDB's answers under every strategy, and the very same bits on any number of threads. */
class DifferentialTest {
    private static final int QUERIES = 30;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("furrow.seeds", 16));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithDuckDb(int seed) throws SQLException {
        RandomQueries random = new RandomQueries(seed);
        Map<String, Table> tables = new TreeMap<>(Map.of("a", random.table(), "b", random.table()));
        List<RandomQueries.Both> queries =
                Stream.generate(random::query).limit(QUERIES).toList();
        List<List<String>> expected = oracle(tables, queries);
        for (Tuning tuning : Sessions.TUNINGS) {
            List<List<String>> onOneThread = answers(tables, queries, tuning, 1);
            for (int k = 0; k < QUERIES; k++) {
                assertThat(onOneThread.get(k))
                        .as(
                                "%s%n%s%nwith %s",
                                queries.get(k).furrow(), queries.get(k).sql(), tuning)
                        .usingElementComparator(DifferentialTest::compareCells)
                        .isEqualTo(expected.get(k));
            }
            assertThat(answers(tables, queries, tuning, 2)).isEqualTo(onOneThread);
            assertThat(answers(tables, queries, tuning, 7)).isEqualTo(onOneThread);
        }
    }

    private List<List<String>> answers(
            Map<String, Table> tables, List<RandomQueries.Both> queries, Tuning tuning, int threads) {
        try (Session session =
                new Session(Sessions.settings(folder).withTuning(tuning).withThreads(threads))) {
            tables.forEach(session::bind);
            // Stored columns, and in u, text that is not a dictionary.
            session.run(
                            "a <- copy(a); b <- copy(b); a[, u := substring(paste0(id, ':', u), nchar(id) + 2)][u == 'NA', u := NA]")
                    .close();
            List<List<String>> answers = new ArrayList<>();
            for (RandomQueries.Both query : queries) {
                try (Result result = session.run(query.furrow())) {
                    answers.add(cells(result.snapshot().table()));
                }
            }
            return answers;
        }
    }

    private static List<List<String>> oracle(Map<String, Table> tables, List<RandomQueries.Both> queries)
            throws SQLException {
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement()) {
            for (Map.Entry<String, Table> table : tables.entrySet()) {
                statement.execute("CREATE TABLE " + table.getKey() + RandomQueries.SCHEMA);
                List<String> cells = cells(table.getValue()).stream()
                        .map(cell -> cell == null ? "NULL" : "'" + cell + "'")
                        .toList();
                int width = table.getValue().width();
                String rows = IntStream.range(0, cells.size() / width)
                        .mapToObj(row -> "(" + String.join(",", cells.subList(row * width, (row + 1) * width)) + ")")
                        .collect(Collectors.joining(","));
                if (!rows.isEmpty()) {
                    statement.execute("INSERT INTO " + table.getKey() + " VALUES " + rows);
                }
            }
            List<List<String>> answers = new ArrayList<>();
            for (RandomQueries.Both query : queries) {
                try (ResultSet rows = statement.executeQuery(query.sql())) {
                    answers.add(cells(rows));
                }
            }
            return answers;
        }
    }

    private static List<String> cells(ResultSet rows) throws SQLException {
        List<String> cells = new ArrayList<>();
        int width = rows.getMetaData().getColumnCount();
        while (rows.next()) {
            for (int column = 1; column <= width; column++) {
                cells.add(
                        rows.getObject(column) instanceof Boolean flag
                                ? (flag ? "TRUE" : "FALSE")
                                : rows.getString(column));
            }
        }
        return cells;
    }

    /** Row after row, with null for a missing value. */
    private static List<String> cells(Table table) {
        List<String[]> columns = table.columns().stream()
                .map(column -> ValueText.of(column, 0, (int) table.rows(), ZoneOffset.UTC))
                .toList();
        List<String> cells = new ArrayList<>();
        IntStream.range(0, (int) table.rows()).forEach(row -> columns.forEach(column -> cells.add(column[row])));
        return cells;
    }

    private static int compareCells(String ours, String theirs) {
        return Objects.equals(ours, theirs) || (ours != null && theirs != null && Sessions.areClose(ours, theirs))
                ? 0
                : 1;
    }
}
