package furrow.engine.bench;

import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Furrow and DuckDB side by side in one process, with the same files and threads. */
final class Contest implements AutoCloseable {
    private final Session session;
    private final Connection duckdb;

    /** Milliseconds for the first run and for the best. */
    record Timing(double first, double best) {}

    Contest(Path folder, int threads) throws SQLException {
        session = new Session(
                Settings.defaults().withCacheFolder(folder.resolve("cache")).withThreads(threads));
        duckdb = connect(threads);
    }

    static Connection connect(int threads) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        execute(connection, "SET threads = " + threads);
        return connection;
    }

    static void execute(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static String importSql(String name, Path file) {
        return "CREATE TABLE " + name + " AS FROM read_csv('" + file.toString().replace("'", "''") + "')";
    }

    /** Times an action; the clean-up after each run is not timed. */
    static Timing time(int runs, Runnable action, Runnable between) {
        double[] times = new double[runs];
        for (int run = 0; run < runs; run++) {
            between.run();
            long start = System.nanoTime();
            action.run();
            times[run] = (System.nanoTime() - start) / 1e6;
        }
        return new Timing(times[0], Arrays.stream(times).min().orElseThrow());
    }

    void load(String name, Path file) {
        session.open(file, name, new Monitor(name), Snapshot::close).snapshot().close();
        execute(duckdb, importSql(name, file));
    }

    Timing timeFurrow(Step step, int runs) {
        return time(
                runs,
                () -> session.run("answer <- copy(" + step.furrow() + ")").close(),
                () -> session.remove("answer"));
    }

    Timing timeDuckdb(Step step, int runs) {
        return time(
                runs,
                () -> execute(duckdb, "CREATE TABLE answer AS " + step.sql()),
                () -> execute(duckdb, "DROP TABLE IF EXISTS answer"));
    }

    /**
     * Compares the two last answers by their size and, for each column, by a sum of its values, one of their products
     * with the last column, which ties rows together, and where order matters, one of their products with the row number.
     */
    void checkAnswers(Step step) throws SQLException {
        try (Snapshot answer = session.snapshot("answer").orElseThrow()) {
            Table table = answer.table();
            List<String> ours = new ArrayList<>(List.of(".N"));
            List<String> theirs = new ArrayList<>(List.of("count(*)"));
            for (int k = 0; k < table.width(); k++) {
                boolean text = table.column(k).type().isText();
                String name = Lexer.quoteName(table.names().get(k));
                String value = text ? "as.numeric(substring(" + name + ", 3))" : "as.numeric(" + name + ")";
                String sqlValue = text ? "substring(#" + (k + 1) + ", 3)::DOUBLE" : "#" + (k + 1) + "::DOUBLE";
                String weight = k == step.ordered()
                        ? ".I"
                        : Lexer.quoteName(table.names().getLast());
                String sqlWeight = k == step.ordered() ? "(rowid + 1)" : "#" + table.width();
                Collections.addAll(
                        ours, "sum(" + value + ", na.rm = TRUE)", "sum(" + value + " * " + weight + ", na.rm = TRUE)");
                Collections.addAll(theirs, "sum(" + sqlValue + ")", "sum(" + sqlValue + " * " + sqlWeight + ")");
            }
            compare(
                    step,
                    "answer[, .(" + String.join(", ", ours) + ")]",
                    "SELECT " + String.join(", ", theirs) + " FROM answer");
        }
    }

    private void compare(Step step, String script, String sql) throws SQLException {
        try (Result sums = session.run(script);
                Statement statement = duckdb.createStatement();
                ResultSet expected = statement.executeQuery(sql)) {
            expected.next();
            for (int k = 0; k < sums.snapshot().table().width(); k++) {
                double ours = Double.parseDouble(sums.snapshot().cells(k, 0, 1, ZoneOffset.UTC)[0]);
                double theirs = expected.getDouble(k + 1);
                if (!(Math.abs(ours - theirs) <= 1e-9 * Math.abs(theirs))) {
                    throw new IllegalStateException(
                            step.name() + ": check sum " + k + " is " + ours + ", but DuckDB has " + theirs);
                }
            }
        }
    }

    @Override
    public void close() throws SQLException {
        session.close();
        duckdb.close();
    }
}
