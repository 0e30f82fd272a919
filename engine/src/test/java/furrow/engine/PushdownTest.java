package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.engine.io.ExportFormat;
import furrow.engine.profile.Span;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every query case on remote copies of its tables. One that runs on the server whole must give the local answer, in
 * the same order if it asks for one.
 */
@Timeout(900)
class PushdownTest {
    private static final Map<String, String> TABLES = Map.of(
            "trades",
                    "id int, date date, ts timestamp(6) with time zone, sym varchar, venue varchar, side varchar, price double precision, size int, odd boolean",
            "quotes", "ts timestamp(6) with time zone, sym varchar, bid double precision, ask double precision",
            "syms", "sym varchar, name varchar, sector varchar, size int",
            "edge", "k int, x double precision, s varchar, m bigint");

    private static final String EDGE =
            "edge <- data.table(k = c(1, 1, 1, 2, 2, NA, 3, 3), x = c(NaN, 1.5, NA, Inf, -2, 0, NA, NA),"
                    + " s = c('a', 'B', NA, 'it\\'s', '', 'é', '%', 'a'), m = c(-7, 7, 0, NA, 3, -3, 4000000000, 2))";

    /** Each of these must run on the server. */
    private static final List<String> EDGE_CASES = List.of(
            "edge[x > 0]",
            "edge[!(x > 0)]",
            "edge[is.na(x)]",
            "edge[order(x, m)]",
            "edge[order(-x, m)]",
            "edge[order(-s, m)]",
            "edge[s < 'a']",
            "edge[!(s %in% c('a', 'it\\'s'))]",
            "edge[k %in% c(1, NA)]",
            "edge[!(s %flike% '%')]",
            "edge[s == '\\'; DROP TABLE edge; --{0}?']",
            "edge[, .(m / k, x / 0, m / 0, m %/% k, m %% -2, m %% (k - 1), k * 2000000000, sqrt(x), fifelse(x > 0, s, 'no'), fcoalesce(x, 9))]",
            "edge[, .(sum(x), mean(x), min(x), max(x), uniqueN(x), sum(m), min(s), sd(m), .N), keyby = k]",
            "edge[, .(sum(x, na.rm = TRUE), mean(x, na.rm = TRUE), max(x, na.rm = TRUE), uniqueN(s, na.rm = TRUE), max(s, na.rm = TRUE)), keyby = k]",
            "edge[k == 1 & !is.na(m) & m < 7 | k == 2, .(min(x), max(x)), keyby = .(big = k > 1)]",
            "edge[k < 3 & m != 0, .(min(x), max(x)), keyby = k]",
            "edge[, .N, keyby = x]",
            "edge[, .N, keyby = .(t = s == 'a')]",
            "edge[k > 9, .(sum(m), .N)]",
            "edge[k > 9, sum(m)]",
            "edge[k > 9, mean(m)]",
            "edge[edge[m > 0], on = 'k']",
            "edge[m > 0][edge, .(k, x.m, i.m), on = 's', nomatch = NULL]",
            "edge[edge[m < 0], .N, keyby = s, on = 'k']",
            "head(edge[order(-m)], 3)[k < 3]",
            "head(edge[order(m)], 0)",
            "edge[, double := m * 2]; edge[double > 4]",
            "edge[, lapply(.SD, max, na.rm = TRUE), keyby = k]",
            "trades[ts < '2024-03-08 14:00' & date >= '2024-03-08', .N, keyby = .(hour(ts), mday(date))]",
            "edge[, .(1 / (x * 0), m / -x)]",
            "k == 1 & m > 0");

    /** These need not run on the server, but must give the local answer. */
    private static final List<String> TRAPS = List.of(
            "edge[, .(sum(k)), keyby = .(k = k %% 2)]",
            "edge[, .(sum(m)), keyby = .(m = k)]",
            "z <- 100; edge[, .(sum(m) + z), keyby = .(z = k)]",
            "g <- rep(1, 8); edge[, .N, keyby = g]",
            "g <- rep(1, 8); edge[, .N, keyby = .(g, k)]",
            "edge[m > 0][edge, .N, keyby = s, on = 's']",
            "edge[, lapply(.SD, max), .SDcols = function(column) anyNA(column)]",
            "names(edge[edge[m > 0], !'s', on = 'm'])",
            "m %% 2",
            "!m",
            "limits <- rep(0, 8); edge[k > 1 & m > limits, .N]");

    @TempDir
    Path folder;

    @Test
    void postgresGivesTheLocalAnswers() throws IOException, SQLException {
        try (Postgres server = new Postgres();
                Connection connection = server.open()) {
            compare(connection, "public", server::connect);
        }
    }

    @Test
    void trinoGivesTheLocalAnswersAndCanBeCancelled() throws IOException, SQLException {
        String url = System.getProperty("furrow.trino");
        assumeTrue(url != null, "engine/trino starts a cluster for this test");
        Consumer<Session> connect = session ->
                session.run("db <- dbConnect('" + url + "', user = 'test')").close();
        try (Connection connection = DriverManager.getConnection(url, "test", null);
                Statement sql = connection.createStatement();
                Session session = new Session(Sessions.settings(folder))) {
            assertThat(number(sql, "SELECT count(*) FROM system.runtime.nodes")).isEqualTo(2);
            compare(connection, "memory.default", connect);
            connect.accept(session);
            assertThat(Sessions.csv(session, "dbListTables(db)")).contains("memory.default.trades");
            assertThat(
                            Sessions.csv(
                                    session,
                                    "dbFetchByKeys(db, 'SELECT name FROM tpch.tiny.nation WHERE nationkey IN (?)', c(3, 2), 1)"))
                    .isEqualTo("name\nCANADA\nBRAZIL");
            assertThatThrownBy(() -> session.run("dbGetQuery(db, 'CREATE TABLE memory.default.written AS SELECT 1 x')"))
                    .hasMessageContaining("read-only");
            Monitor monitor = new Monitor("");
            CompletableFuture<Result> endless = CompletableFuture.supplyAsync(
                    () -> session.run("dbTable(db, 'tpch.sf1000.lineitem')[, sum(quantity)]", monitor));
            String running =
                    "SELECT count(*) FROM system.runtime.queries WHERE state = 'RUNNING' AND query LIKE '%sum(%' AND query NOT LIKE '%runtime%'";
            while (number(sql, running) == 0) {
                assertThat(endless).isNotDone();
            }
            monitor.cancel();
            assertThatThrownBy(endless::join).hasMessageContaining("cancelled");
            while (number(sql, running) > 0) {
                LockSupport.parkNanos(100_000_000);
            }
        }
    }

    private static long number(Statement sql, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    private void compare(Connection connection, String schema, Consumer<Session> connect)
            throws IOException, SQLException {
        Settings settings = Sessions.settings(folder).withZone(ZoneId.of("America/New_York"));
        try (Session local = Sessions.withTables(settings);
                Session remote = new Session(settings)) {
            local.run(EDGE).close();
            connect.accept(remote);
            for (String name : TABLES.keySet()) {
                upload(local, name, connection, schema);
                local.run(name + "_ <- " + name).close();
                remote.run(name + "_ <- dbTable(db, '" + schema + "." + name + "')")
                        .close();
            }
            List<String> faults = new ArrayList<>();
            Stream.of(local, remote).forEach(session -> session.setCurrent("edge"));
            EDGE_CASES.stream()
                    .filter(script -> !isPushed(script, local, remote, faults))
                    .forEach(script -> faults.add("not pushed down: " + script));
            for (String script : TRAPS) {
                assertThat(Sessions.csv(remote, "edge <- edge_; " + script))
                        .as(script)
                        .isEqualTo(Sessions.csv(local, "edge <- edge_; " + script));
            }
            Stream.of(local, remote).forEach(session -> session.setCurrent("trades"));
            long pushed = TextQueriesTest.all().stream()
                    .filter(one -> !one.answer().startsWith("error: "))
                    // Only a table that is here lends its columns to an assignment.
                    .filter(one -> !one.script().matches("(?s)## a (formula|summary) with a name becomes .*"))
                    .filter(one -> isPushed(one.script(), local, remote, faults))
                    .count();
            assertThat(faults).isEmpty();
            assertThat(pushed).isGreaterThan(50);
            System.out.println(pushed + " query cases ran whole on "
                    + connection.getMetaData().getDatabaseProductName());
        }
    }

    /** Whether the server did all the work on rows. Otherwise the answer may rest on an order that it does not keep. */
    private static boolean isPushed(String script, Session local, Session remote, List<String> faults) {
        TABLES.keySet()
                .forEach(name -> Stream.of(local, remote)
                        .forEach(session ->
                                session.run(name + " <- " + name + "_").close()));
        Monitor monitor = new Monitor("");
        List<String> actual;
        try {
            actual = rows(remote, script, monitor);
        } catch (QueryException e) {
            faults.add(script + "\n" + e.getMessage());
            return false;
        }
        List<Span> spans = monitor.profile().descendants().toList();
        boolean pushed = spans.stream().anyMatch(span -> span.name().equals("remote query"))
                && spans.stream().noneMatch(span -> span.note().contains("cannot run on the server"));
        List<String> expected = rows(local, script, new Monitor(""));
        if (pushed && !script.matches("(?s)(?!.*order\\().*head\\(.*")) {
            try {
                boolean ordered = script.contains("order(") || script.contains("keyby");
                Sessions.assertSameCsv(text(actual, ordered), text(expected, ordered), script);
            } catch (AssertionError e) {
                faults.add(e.getMessage());
            }
        }
        return pushed;
    }

    private static String text(List<String> rows, boolean ordered) {
        return (ordered ? rows.stream() : rows.stream().sorted()).collect(Collectors.joining("\n"));
    }

    private static List<String> rows(Session session, String script, Monitor monitor) {
        try (Result result = session.run(script, monitor);
                Result shown =
                        result.snapshot() != null ? session.run("NULL") : session.run(result.variable(), monitor)) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            session.export(
                    (result.snapshot() != null ? result : shown).snapshot().table(), ExportFormat.CSV, out, monitor);
            return out.toString(UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void upload(Session local, String name, Connection connection, String schema) throws SQLException {
        String[] columns = TABLES.get(name).split(", ", 0);
        try (Snapshot rows = local.snapshot(name).orElseThrow();
                Statement sql = connection.createStatement()) {
            String values = LongStream.range(0, rows.table().rows())
                    .mapToObj(row -> IntStream.range(0, columns.length)
                            .mapToObj(k -> {
                                String cell = rows.cells(k, row, 1, ZoneOffset.UTC)[0];
                                String type = columns[k].split(" ", 2)[1];
                                String text = cell == null || type.equals("varchar")
                                        ? cell
                                        : cell.replace("Inf", "Infinity").replaceFirst("T(.*)Z", " $1 UTC");
                                return "cast(" + (text == null ? "null" : "'" + text.replace("'", "''") + "'") + " as "
                                        + type + ")";
                            })
                            .collect(Collectors.joining(", ", "(", ")")))
                    .collect(Collectors.joining(", "));
            sql.execute("DROP TABLE IF EXISTS " + schema + "." + name);
            sql.execute("CREATE TABLE " + schema + "." + name + " (" + TABLES.get(name) + ")");
            sql.execute("INSERT INTO " + schema + "." + name + " VALUES " + values);
        }
    }
}
