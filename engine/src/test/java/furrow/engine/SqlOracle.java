package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.ValueText;
import furrow.engine.syntax.Language;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import furrow.engine.task.Tuning;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the same SQL to DuckDB and to some sessions, and compares what they answer. */
public final class SqlOracle implements AutoCloseable {
    private static final String NULL = "<null>";

    private final List<Session> sessions;
    private final Connection duckdb;

    /** There is a session for each tuning. */
    public SqlOracle(Path cache, List<Tuning> tunings) throws SQLException {
        sessions = tunings.stream()
                .map(tuning -> new Session(Sessions.settings(cache).withTuning(tuning)))
                .toList();
        duckdb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("SET threads = 1; SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'");
        }
    }

    public List<Session> sessions() {
        return sessions;
    }

    public static Result run(Session session, String sql) {
        return session.run(Language.SQL, sql, new Monitor("sql"), new Session.Listener() {});
    }

    /** Runs statements in all of them. */
    public void execute(String sql) throws SQLException {
        try (Statement statement = duckdb.createStatement()) {
            statement.execute(sql);
        }
        sessions.forEach(session -> run(session, sql).close());
    }

    /** Asserts that a query gives DuckDB's rows, and returns how many those are. */
    public int assertSame(String query, boolean inOrder) throws SQLException {
        List<List<String>> expected = expected(query);
        for (Session session : sessions) {
            assertSame(
                    rows(session, query),
                    expected,
                    inOrder,
                    query + "\n" + session.settings().tuning());
        }
        return expected.size();
    }

    /** Asserts that rows are equal, but for the last digits of doubles. It may change both lists. */
    static void assertSame(
            List<List<String>> actual, List<List<String>> expected, boolean inOrder, String description) {
        if (!inOrder) {
            IdentityHashMap<List<String>, String> keys = new IdentityHashMap<>();
            Stream.of(actual, expected)
                    .forEach(rows ->
                            rows.sort(Comparator.comparing(row -> keys.computeIfAbsent(row, SqlOracle::sortKey))));
        }
        for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
            List<String> cells = actual.get(row);
            for (int k = 0; k < Math.min(cells.size(), expected.get(row).size()); k++) {
                String wanted = expected.get(row).get(k);
                if (!cells.get(k).equals(wanted) && Sessions.areClose(cells.get(k), wanted)) {
                    cells.set(k, wanted);
                }
            }
        }
        assertThat(actual).as("%s", description).isEqualTo(expected);
    }

    /** DuckDB's rows. */
    public List<List<String>> expected(String query) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = duckdb.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int k = 1; k <= result.getMetaData().getColumnCount(); k++) {
                    row.add(plain(result.getString(k)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    public static List<List<String>> rows(Session session, String query) {
        try (Result result = run(session, query)) {
            return rows(result);
        }
    }

    static List<List<String>> rows(Result result) {
        Table table = result.snapshot().table();
        List<List<String>> rows = Stream.<List<String>>generate(ArrayList::new)
                .limit(table.rows())
                .collect(Collectors.toCollection(ArrayList::new));
        for (int k = 0; k < table.width(); k++) {
            String[] cells = ValueText.of(table.column(k), 0, rows.size(), ZoneOffset.UTC);
            IntStream.range(0, rows.size()).forEach(row -> rows.get(row).add(plain(cells[row])));
        }
        return rows;
    }

    /** One spelling for the values that the two write differently. */
    private static String plain(String cell) {
        if (cell == null) {
            return NULL;
        }
        if (cell.length() >= 16 && cell.matches("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:.*")) {
            return cell.replace('T', ' ')
                    .replaceFirst("(Z|\\+00(:00)?)$", "")
                    .replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1")
                    .replaceFirst("( \\d\\d:\\d\\d)$", "$1:00");
        }
        return switch (cell) {
            case "TRUE", "FALSE" -> cell.toLowerCase(Locale.ROOT);
            case "Infinity", "inf" -> "Inf";
            case "-Infinity", "-inf" -> "-Inf";
            case "nan", "-nan" -> "NaN";
            default -> cell;
        };
    }

    /** Numbers that differ only in their last digits must sort alike. */
    private static String sortKey(List<String> row) {
        return row.stream()
                .map(cell -> cell.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?")
                        ? Float.toString((float)
                                (Math.abs(Double.parseDouble(cell)) < 1e-11 ? 0 : Double.parseDouble(cell) * 1.0000371))
                        : cell)
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void close() throws SQLException {
        duckdb.close();
        sessions.forEach(Session::close);
        assertThat(sessions)
                .allSatisfy(session -> assertThat(session.liveRegions()).isZero());
    }
}
