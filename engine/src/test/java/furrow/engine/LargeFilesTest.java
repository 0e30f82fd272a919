package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.column.SequenceColumn;
import furrow.engine.io.ExportFormat;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many pieces and row groups, which workers write and read side by side, with DuckDB as the other party. */
class LargeFilesTest {
    private static final String ROWS = """
            SELECT n, if(n % 7 = 0, NULL, n / 8 - 1000) AS x, if(n % 5 = 0, NULL, 'kind ' || n % 90) AS kind,
              if(n % 11 = 0, NULL, 'say "' || md5(n::VARCHAR) || if(n % 50000 = 1, 'é\\' || chr(9), '')) AS memo,
              DATE '2020-01-01' + (n % 900)::INT AS day
            FROM range(600000) t(n)""";

    @TempDir
    Path folder;

    private Session session;
    private Connection duckdb;

    @BeforeEach
    void open() throws SQLException {
        session = new Session(Sessions.settings(folder.resolve("cache")).withThreads(3));
        duckdb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterEach
    void close() throws SQLException {
        session.close();
        duckdb.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "jsonl"})
    void everyRowComesBackInItsPlace(String extension) throws SQLException {
        assertRoundTrip(ROWS, ROWS, extension);
    }

    @Test
    void plainColumnsStayInStepWithNestedOnes() throws SQLException {
        String rows = "SELECT n, %s AS pair, kind, (n / 4)::DECIMAL(30, 2) AS amount, x FROM ("
                + ROWS.replace("%", "%%") + ") WHERE n < 150000";
        assertRoundTrip(rows.formatted("[n, 1]"), rows.formatted("'[' || n || ',1]'"), "parquet");
    }

    @Test
    @Timeout(60)
    void aFailedWriteStopsAllWorkers() {
        OutputStream full = new OutputStream() {
            private int room = 100_000;

            @Override
            public void write(int value) throws IOException {
                if (--room < 0) {
                    throw new IOException("no room");
                }
            }
        };
        Table table = new Table(List.of("n"), List.of(new SequenceColumn(0, 1_000_000)));
        assertThatThrownBy(() -> session.export(table, ExportFormat.CSV, full, new Monitor("")))
                .hasMessage("no room");
    }

    private void assertRoundTrip(String written, String expected, String extension) throws SQLException {
        Path theirs = folder.resolve("theirs." + extension);
        Path ours = folder.resolve("ours." + extension);
        try (Statement sql = duckdb.createStatement()) {
            sql.execute("COPY (" + written + ") TO '" + theirs + "'");
            Sessions.open(session, theirs, "x");
            session.run("fwrite(x, " + Lexer.quoteText(ours.toString()) + ")").close();
            sql.execute("CREATE TABLE back AS FROM '" + ours + "'");
            try (ResultSet counts = sql.executeQuery("SELECT (SELECT count(*) FROM (" + expected
                    + " EXCEPT ALL FROM back)), (SELECT count(*) FROM back WHERE n <> rowid), (SELECT count(*) FROM back) - (SELECT count(*) FROM ("
                    + expected + "))")) {
                counts.next();
                assertThat(List.of(counts.getLong(1), counts.getLong(2), counts.getLong(3)))
                        .containsOnly(0L);
            }
        }
    }
}
