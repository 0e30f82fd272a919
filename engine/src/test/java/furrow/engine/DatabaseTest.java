package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DatabaseTest {
    private static Postgres server;

    @TempDir
    Path folder;

    private Session session;

    @BeforeAll
    static void start() throws IOException {
        server = new Postgres();
        server.execute("""
                CREATE TABLE loans (code char(14) NOT NULL, n int, amount numeric(18, 4), at timestamptz);
                INSERT INTO loans SELECT CASE WHEN n % 50000 % 7 = 0 THEN 'O''N"' ELSE 'L' END || n % 50000, n, n * 1234567.0001,
                  timestamptz '2024-03-10 06:59:59Z' + n * interval '1001 microseconds' FROM generate_series(1, 120000) n;
                CREATE INDEX ON loans (code);
                CREATE TABLE kinds (flag bool, small smallint, big bigint, light real, heavy float8, free numeric, day date, hour time,
                  clock timestamp, words text, id uuid, list int[], "Odd name" bytea);
                INSERT INTO kinds VALUES (true, -3, -9223372036854775808, 1.1, 'NaN', 0.000000000001, '0001-01-01', '23:59:59.000001',
                  '2024-03-10 02:30:00', '', '00000000-0000-0000-0000-00000000000a', '{1,2}', '\\xff'),
                  (null, null, null, null, null, 12345.5, null, null, null, null, null, null, null)""");
    }

    @AfterAll
    static void stop() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void connect() {
        session = new Session(Sessions.settings(folder));
        server.connect(session);
    }

    @AfterEach
    void leaveNothing() {
        session.close();
        assertThat(session.liveRegions()).isZero();
    }

    @Test
    void everyTypeArrivesExactly() {
        assertThat(csv("dbGetQuery(db, 'SELECT * FROM kinds')")).isEqualTo("""
                flag,small,big,light,heavy,free,day,hour,clock,words,id,list,Odd name
                TRUE,-3,-9223372036854775808,1.1,NaN,0.000000000001,0001-01-01,23:59:59.000001,2024-03-10T02:30:00,"",00000000-0000-0000-0000-00000000000a,"{1,2}",0xff
                ,,,,,12345.500000000000,,,,,,,""");
        assertThat(csv("dbTable(db, 'public.kinds')")).isEqualTo(csv("dbGetQuery(db, 'SELECT * FROM kinds')"));
        assertThat(csv("dbGetQuery(db, 'SELECT amount, at FROM loans WHERE n = 119999')"))
                .isEqualTo("amount,at\n148146805444.9999,2024-03-10T07:01:59.118999Z");
        assertThat(csv("sapply(dbGetQuery(db, 'SELECT n, at FROM loans WHERE false'), class)"))
                .isEqualTo("V1\ninteger\ntimestamp");
        assertThat(csv("dbListTables(db)")).isEqualTo("V1\npublic.kinds\npublic.loans");
    }

    @Test
    void whatAColumnCannotHoldIsReported() {
        String query =
                "dbGetQuery(db, \"SELECT * FROM (VALUES (timestamp '2024-01-02', 1.50, 1.0), ('infinity', 'NaN', 1e30),"
                        + " ('-infinity', 2, 2)) t(until, price, huge)\")";
        assertThat(csv(query + "[, .(until, price)]")).isEqualTo("until,price\n2024-01-02T00:00:00,1.50\n,\n,2.00");
        assertThat(warnings(query))
                .satisfiesExactlyInAnyOrder(
                        one -> assertThat(one).contains("`until` made 2 values missing, such as infinity"),
                        one -> assertThat(one).contains("`price` made 1 value missing: NaN"),
                        one -> assertThat(one).contains("`huge`", "row 2", "the column is text"));
    }

    @Test
    void aRemoteQueryReportsInfinityAndStillUsesAnIndex() {
        server.execute("""
                CREATE SCHEMA spans;
                CREATE TABLE spans.valid AS SELECT 'k' || n AS code, date '1900-01-01' + n AS until FROM generate_series(1, 20000) n;
                INSERT INTO spans.valid VALUES ('open', 'infinity');
                CREATE INDEX ON spans.valid (code); CREATE INDEX ON spans.valid (until); ANALYZE spans.valid""");
        try {
            session.run("valid <- dbTable(db, 'spans.valid')").close();
            assertThat(warnings("valid[code == 'open']"))
                    .singleElement()
                    .asString()
                    .contains("`until`", "infinity");
            assertThat(warnings("valid[until > '2000-01-01', .N]"))
                    .singleElement()
                    .asString()
                    .contains("infinity");
            assertThat(warnings("valid[code == 'k1' & until < '2000-01-01', .N]"))
                    .isEmpty();
            for (String test : List.of("code == 'k1'", "code %in% c('k1', 'k1')", "until < '1900-01-05'")) {
                Monitor monitor = new Monitor("");
                session.run("valid[" + test + "]", monitor).close();
                String sql = monitor.profile()
                        .descendants()
                        .filter(span -> span.name().equals("remote query"))
                        .findFirst()
                        .orElseThrow()
                        .note();
                assertThat(server.execute("EXPLAIN (FORMAT JSON) " + sql.replace("?", "'k1'")))
                        .as(test)
                        .contains("Index Cond");
            }
        } finally {
            server.execute("DROP SCHEMA spans CASCADE");
        }
    }

    @Test
    void everyBatchSpellsItsValuesAlike() {
        assertThat(csv("unique(dbFetchByKeys(db, \"SELECT array[1, 2] AS a, timetz '12:00+02' AS b, point(1, 2) AS c"
                        + " FROM loans WHERE n IN (?)\", 1:12, 1, 1))"))
                .isEqualTo("a,b,c\n\"{1,2}\",12:00:00+02,\"(1,2)\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 | c('1', '01', '+1', ' 1') | 1
            date '2024-01-05' | c('2024-01-05', '20240105', 'Jan 5 2024') | 1
            true | c('t', 'yes', '1') | 1
            real '1.1' | c(1.1, 1.100000023841858) | 1
            real '1.1' | 1.10000001 | 0
            real '1.1' | as.decimal(1.1, 2) | 1
            float8 '9007199254740992' | c(9007199254740992, 9007199254740993) | 1
            9007199254740993 | 2^53 | 0
            timestamptz '2024-01-05 15:00Z' | dbGetQuery(db, "SELECT timestamp '2024-01-06 00:00' AS t")$t | 1
            timestamptz '2024-01-05 15:00Z' | as.IDate('2024-01-06') | 1
            timestamp '2024-01-05 10:00' | as.POSIXct('2024-01-05 10:00') | 1
            timestamp '2024-01-05 10:00' | as.POSIXct('2024-01-05 10:00:00.000000001') | 0
            """)
    void aRowComesOnceAndOnlyForAKeyThatEqualsIt(String value, String keys, int rows) {
        session.configure(session.settings().withZone(ZoneId.of("Asia/Tokyo")));
        session.setQuoted("sql", "SELECT 1 AS n FROM (SELECT " + value + " AS k) t WHERE k IN (?)");
        assertThat(csv("nrow(dbFetchByKeys(db, sql, " + keys + ", 1))")).isEqualTo("V1\n" + rows);
    }

    @Test
    void paddedKeysGiveExactlyTheRowsOfOneQuery() {
        session.run("""
                whole <- dbGetQuery(db, "SELECT * FROM loans ORDER BY n")
                keys <- c(whole$code, NA, trimws(whole$code[1:9000]), "'); DROP TABLE loans; --")
                parts <- dbFetchByKeys(db, "SELECT * FROM loans WHERE code IN (?) AND code <> '?' ORDER BY n", keys, batchSize = 700, connections = 5)
                """).close();
        assertThat(csv("c(uniqueN(whole$code), nrow(parts))")).isEqualTo("V1\n50000\n120000");
        assertThat(csv("parts[order(n)]")).isEqualTo(csv("whole"));
        assertThat(csv("dbFetchByKeys(db, 'SELECT * FROM loans WHERE code IN (?) ORDER BY n', keys, 700, 1)"))
                .isEqualTo(csv("parts"));
    }

    @Test
    void eachBatchCanBeReducedAndStaysWithinTheDriversLimit() {
        // PostgreSQL hashes a list only if it has the column's type.
        assertThat(
                        csv(
                                "dbFetchByKeys(db, 'SELECT n FROM loans WHERE n::bigint IN (?)', 1:100000, 1e9, 2, each = function(part) part[, .(.N, most = max(n))])"))
                .isEqualTo("N,most\n65535,65535\n34465,100000");
        assertThat(csv("dbFetchByKeys(db, 'SELECT n FROM loans WHERE n IN (?)', NA_integer_)"))
                .isEqualTo("n");
    }

    @Test
    void aConnectionThatDiesMidwayIsRetriedWithoutRepeatingRows() {
        // One batch waits for a lock at its 45,000th row, after earlier ones have been sent, and is then cut off.
        String dying =
                "SELECT n, repeat(code, 9) FROM loans WHERE n % 2 IN (?) AND CASE WHEN n = 90001 THEN pg_advisory_xact_lock_shared(7)::text = '' ELSE true END";
        session.setQuoted("sql", dying);
        try (Connection blocker = server.open();
                Statement lock = blocker.createStatement()) {
            lock.execute("SELECT pg_advisory_lock(7)");
            CompletableFuture<String> answer =
                    CompletableFuture.supplyAsync(() -> csv("dbFetchByKeys(db, sql, 0:1, 1, 2)[, .(.N, uniqueN(n))]"));
            await("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'advisory'");
            lock.execute("SELECT pg_advisory_unlock(7)");
            assertThat(answer.join()).isEqualTo("N,V2\n120000,120000");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void aBatchThatKeepsFailingFailsTheCallByName() {
        assertThatThrownBy(() -> csv("dbFetchByKeys(db, 'SELECT 1 / (n - 25) FROM loans WHERE n IN (?)', 1:50, 10)"))
                .hasMessageContaining("batch 3 of 5 (keys 21 to 30) failed: ERROR: division by zero");
        assertThatThrownBy(
                        () -> csv(
                                "dbFetchByKeys(db, 'SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(1) WHERE 1 IN (?)', 1)"))
                .hasMessageContaining("batch 1 of 1 (keys 1 to 1) failed 4 times");
    }

    @Test
    void connectionsOnlyRead() {
        assertThatThrownBy(() -> csv("dbGetQuery(db, 'DELETE FROM loans RETURNING n')"))
                .hasMessageContaining("read-only");
        assertThatThrownBy(() -> csv("dbGetQuery(db, 'COMMIT; DELETE FROM loans RETURNING n')"))
                .hasMessageContaining("read-only");
        assertThat(server.execute("SELECT count(*) FROM loans")).isEqualTo("120000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"transaction", "session"})
    void behindAPoolerItOnlyReadsAndLeavesTheNextClientAlone(String mode) throws IOException, SQLException {
        try (PgBouncer pooler = new PgBouncer(server, mode, folder)) {
            Postgres.connect(session, pooler.url());
            assertThat(csv("dbGetQuery(db, 'SELECT n FROM loans WHERE n <= 2000;')[, sum(n)]"))
                    .isEqualTo("V1\n2001000");
            assertThat(csv("dbTable(db, 'loans')[n <= 3 & code != ';', sum(n)]"))
                    .isEqualTo("V1\n6");
            assertThat(csv("dbFetchByKeys(db, 'SELECT n FROM loans WHERE n::bigint IN (?)', 1:140, 20, 1)[, sum(n)]"))
                    .isEqualTo("V1\n9870");
            for (String first : List.of("", "COMMIT;", "SELECT $$'$$; END /* ' */;", "SET TRANSACTION READ WRITE;")) {
                session.setQuoted("sql", first + "DELETE FROM kinds RETURNING small");
                assertThatThrownBy(() -> csv("dbGetQuery(db, sql)")).hasMessageContaining("read-only");
            }
            assertThat(server.execute("SELECT count(*) FROM kinds")).isEqualTo("2");
            try (Connection next = DriverManager.getConnection(
                            pooler.url() + "?prepareThreshold=0", "owner", Postgres.PASSWORD);
                    Statement sql = next.createStatement();
                    ResultSet left = sql.executeQuery(
                            "SELECT current_setting('transaction_read_only') || count(*) FROM pg_prepared_statements")) {
                assertThat(left.next()).isTrue();
                assertThat(left.getString(1)).isEqualTo("off0");
            }
        }
    }

    /** A program for a small heap. It fetches more than that in rows of 50 KB, which follow narrow ones. */
    public static void main(String[] arguments) {
        try (Session small = new Session(Sessions.settings(Path.of(arguments[1])))) {
            Postgres.connect(small, arguments[0]);
            System.out.println(Sessions.csv(
                    small,
                    "dbGetQuery(db, 'SELECT n, repeat(md5(n::text), CASE WHEN n > 100 THEN 1600 ELSE 1 END) AS body"
                            + " FROM generate_series(1, 2000) n')[.N, .(n, nchar(body))]"));
        }
    }

    @Test
    void wideRowsFitASmallHeap() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + Sessions.ROOT.resolve("packaging/jvm.options"),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-Dfurrow.root=" + Sessions.ROOT,
                        "-cp",
                        System.getProperty("java.class.path"),
                        DatabaseTest.class.getName(),
                        server.url(),
                        folder.resolve("small").toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("2000,51200");
    }

    @Test
    void aDriverThatCannotBeMadeReadOnlyIsRolledBackAndSaysSo() throws SQLException {
        String url = "jdbc:duckdb:" + folder.resolve("own.duckdb");
        try (Connection writer = DriverManager.getConnection(url);
                Statement sql = writer.createStatement()) {
            sql.execute("CREATE TABLE t AS SELECT * FROM range(100) r(n)");
        }
        session.setQuoted("url", url);
        assertThat(warnings("db <- dbConnect(url)"))
                .singleElement()
                .asString()
                .contains("cannot be made read-only", "rolled back");
        assertThat(csv("nrow(dbGetQuery(db, 'DELETE FROM t WHERE n < 10 RETURNING n'))"))
                .isEqualTo("V1\n10");
        assertThat(csv("dbGetQuery(db, paste('SELECT * FROM', dbListTables(db)))[, sum(n)]"))
                .isEqualTo("V1\n4950");
    }

    @Test
    void cancelStopsTheServerToo() {
        Monitor monitor = new Monitor("");
        CompletableFuture<Result> sleeping =
                CompletableFuture.supplyAsync(() -> session.run("dbGetQuery(db, 'SELECT pg_sleep(600)')", monitor));
        await("SELECT true FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
        monitor.cancel();
        assertThatThrownBy(sleeping::join).hasMessageContaining("cancelled");
        await("SELECT count(*) = 0 FROM pg_stat_activity WHERE application_name = 'Furrow'");
    }

    @Test
    void aPasswordIsNeverPartOfAScriptAndAWorkspaceNeverConnects() {
        assertThatThrownBy(() -> session.run(server.connect())).hasMessageContaining("password.env");
        assertThatThrownBy(() -> session.run("dbConnect('" + server.url() + "?password=x')"))
                .hasMessageContaining("take the password out");
        assertThatThrownBy(() -> session.runReadOnly(server.connect(), new Monitor("")))
                .hasMessageContaining("only when you ask");
    }

    @Test
    void aQueryThatCannotBePushedDownPullsOnlyWhatItNeedsOrIsRefused() {
        server.execute(
                "CREATE SCHEMA far; CREATE VIEW far.many AS SELECT n::bigint, n % 10 AS k FROM generate_series(1, 1000001) n");
        try {
            session.run("many <- dbTable(db, 'far.many')").close();
            assertThatThrownBy(() -> csv("many[, .(median(n)), by = k]"))
                    .hasMessageContaining("median(n)")
                    .hasMessageContaining("more than 1,000,000 rows");
            assertThat(csv("many[n < 100 & round(k) == 3, .(median(n))]")).isEqualTo("V1\n48");
            assertThat(csv("c(nrow(many), nrow(copy(many)))")).isEqualTo("V1\n1000001\n1000001");
            session.showPreviews();
            try (Result preview = session.run("many[k == 1]")) {
                assertThat(preview.snapshot().table().rows()).isEqualTo(1000);
                session.bind("shown", preview.snapshot().table());
            }
            assertThat(csv("shown[, .N]")).isEqualTo("V1\n100001");
        } finally {
            server.execute("DROP SCHEMA far CASCADE");
        }
    }

    private String csv(String script) {
        return Sessions.csv(session, script);
    }

    private List<String> warnings(String script) {
        Monitor monitor = new Monitor("");
        session.run(script, monitor).close();
        return monitor.losses().messages();
    }

    private static void await(String question) {
        while (!server.execute(question).equals("t")) {
            LockSupport.parkNanos(20_000_000);
        }
    }
}
