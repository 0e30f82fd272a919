package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.engine.profile.Span;
import furrow.engine.syntax.Language;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** SQL on remote tables gives the answers that it gives on their copies, and the server does the work. */
@Timeout(900)
class SqlPushdownTest {
    private static final String ODD = """
            SELECT id, CAST(x AS DOUBLE PRECISION) AS x, CAST(s AS VARCHAR) AS s, CAST(m AS @) AS m,
              CAST(z AS TIMESTAMP(6) WITH TIME ZONE) AS z
            FROM (VALUES (1, 'NaN', 'K\u212Aİß', 1.125, '2024-03-10 06:59:59.5 UTC'),
              (2, 'Infinity', '\u00A0Ǆ x\u2003', 2.5, '2024-03-10 07:30:00 UTC'),
              (3, '-2.5', 'a\\b%', NULL, '2024-11-03 05:30:00 UTC'),
              (4, '0.5', '''; DROP TABLE odd; --{0}?', -7.75, '2024-11-03 06:30:00.000001 UTC'),
              (5, NULL, NULL, 3, NULL),
              (6, 'Infinity', '', 4, '2024-01-01 04:59:00 UTC')) AS v(id, x, s, m, z)""";

    /** Each runs whole on either server. */
    private static final List<String> WHOLE = """
            SELECT k, count(*), count(n), sum(n), avg(m), min(s), max(x), count(DISTINCT d), stddev(x), var_pop(n) FROM a GROUP BY k ORDER BY k DESC
            SELECT s, count(*) FILTER (WHERE f), count_if(n > 1), bool_or(f), sum(m) / sum(n), corr(x, n) FROM a GROUP BY ALL HAVING count(*) > 2
            SELECT count(*), sum(n), avg(x), max(s) FROM e
            SELECT k, string_agg(s, '; ' ORDER BY id DESC) FROM b GROUP BY k
            SELECT k, f, grouping(k, f), sum(m) FROM a GROUP BY ROLLUP (k, f)
            SELECT DISTINCT s, f FROM a ORDER BY s DESC NULLS FIRST, f LIMIT 7 OFFSET 3
            SELECT id FROM a ORDER BY id OFFSET 60
            SELECT DISTINCT ON (k) k, id FROM a ORDER BY k, m DESC, id
            SELECT a.id, b.id FROM a JOIN b ON a.s = b.s AND a.n < b.n
            SELECT a.id, b.id, 1 FROM a LEFT JOIN b ON a.k = b.k AND a.f AND b.m > 2
            SELECT a.id, b.id FROM a RIGHT JOIN b ON a.d > b.t AND a.id < 9
            SELECT k, a.id, c.id FROM a FULL JOIN c USING (k)
            SELECT count(*) FROM a, b, c WHERE a.k = b.k AND b.n IS NOT DISTINCT FROM c.n
            SELECT count(*) FROM b CROSS JOIN c
            SELECT id FROM a ANTI JOIN c ON a.k = c.k
            SELECT id FROM a WHERE k IN (SELECT n FROM c) AND EXISTS (SELECT 1 FROM b WHERE b.s = a.s AND b.id <> a.id)
            SELECT id, k NOT IN (SELECT n FROM c), n > ALL (SELECT n FROM e) FROM b
            SELECT id FROM a WHERE k NOT IN (SELECT n FROM c WHERE n IS NOT NULL)
            SELECT id, (SELECT max(m) FROM b WHERE b.k = a.k), (SELECT count(*) FROM c) FROM a WHERE x > (SELECT avg(x) FROM b)
            WITH w AS (SELECT k, sum(m) AS total FROM a GROUP BY k) SELECT k FROM w WHERE total = (SELECT max(total) FROM w)
            SELECT k, s FROM a UNION SELECT n, 'é' FROM b UNION ALL SELECT NULL, s FROM c
            SELECT k, s FROM a EXCEPT SELECT k, s FROM b
            SELECT k FROM a INTERSECT ALL SELECT n FROM b
            SELECT id, row_number() OVER (PARTITION BY s ORDER BY x DESC, id), rank() OVER (ORDER BY s), ntile(4) OVER (ORDER BY id), cume_dist() OVER (ORDER BY k) FROM a
            SELECT id, lag(s) OVER w, lead(n, 2, -1) OVER w, first_value(d) OVER w, sum(m) OVER w FROM a WINDOW w AS (PARTITION BY f ORDER BY id)
            SELECT id, avg(x) OVER (ORDER BY id ROWS 3 PRECEDING), max(s) OVER (ORDER BY k GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING), m / sum(m) OVER (PARTITION BY k) FROM a
            SELECT id, count(*) OVER (ORDER BY n DESC RANGE 2 PRECEDING), sum(n) OVER (ORDER BY t RANGE INTERVAL 2 DAY PRECEDING), min(n) OVER (ORDER BY d RANGE BETWEEN INTERVAL 3 DAY PRECEDING AND INTERVAL 3 DAY FOLLOWING) FROM a
            SELECT k, id FROM a QUALIFY row_number() OVER (PARTITION BY k ORDER BY m DESC, id) <= 2
            SELECT CASE WHEN n > 2 THEN 'big' WHEN n > 0 THEN 'small' END, coalesce(m, 0), nullif(k, 1), n // 2, n % 3, -m, greatest(k, n), CASE WHEN k <> 0 THEN n % k END FROM a
            SELECT round(m, 1), round(x * 5), round(x, 1), floor(m), trunc(m), round(n * 7, -1), CAST(m AS INTEGER), CAST(x * 2 + 0.5 AS BIGINT), CAST(x / 8 AS DECIMAL(9, 2)), n / k FROM a
            SELECT s || '-' || n, concat(s, k), length(s), substr(s, 2), right(s, 2), replace(s, 'b', '?'), split_part(s, '_', 2), strpos(s, 'b') FROM a
            SELECT id FROM a WHERE s LIKE '_b%' OR s LIKE '%c' OR s ILIKE 'é%' OR s IN ('a', '') OR m BETWEEN 1 AND 2.5
            SELECT year(d), dayofweek(d), isoyear(d), week(d), second(t), date_trunc('month', t), date_trunc('week', d), date_trunc('hour', t), t::DATE, d + 3, d - DATE '2024-01-01', t - INTERVAL 1 MONTH, t + INTERVAL 90 MINUTE, last_day(d) FROM a
            SELECT id, x > 0, x = x, x <= 1e308, x IS NULL, coalesce(x, 1), round(x), lower(s), upper(s), trim(s), s LIKE '_\\_%' FROM odd
            SELECT max(x), min(x), sum(x), count(x), count(DISTINCT x), sum(m), avg(m) FROM odd
            SELECT id, hour(z), z::DATE, z::TIMESTAMP, date_trunc('day', z), date_trunc('hour', z), z + INTERVAL 1 HOUR FROM odd WHERE z >= DATE '2024-01-01'
            SELECT id FROM odd WHERE s = '''; DROP TABLE odd; --{0}?'
            """.lines().toList();

    private static final List<String> WHOLE_ON_POSTGRES = """
            SELECT k, median(x), quantile_cont(n, 0.25) FROM a GROUP BY k
            SELECT median(x), quantile_cont(x, 0.9) FROM odd
            SELECT id, sum(n) OVER (ORDER BY k RANGE UNBOUNDED PRECEDING EXCLUDE TIES) FROM a
            SELECT id, (SELECT s FROM b WHERE b.k = a.k ORDER BY id LIMIT 1), (SELECT sum(v) FROM (SELECT a.n AS v FROM c)) FROM a
            SELECT id FROM b WHERE EXISTS (SELECT 1 FROM c JOIN a ON a.k = c.k WHERE EXISTS (SELECT 1 FROM b b2 WHERE b2.n = a.n AND b2.k = b.k))
            """.lines().toList();

    /** Some of the work stays here, on rows whose places are not those of their columns' types. */
    private static final List<String> IN_PART = """
            SELECT median(m), mode(z::TIMESTAMP), max(epoch_us(z)) FROM odd
            SELECT id, epoch_ms(t), time_bucket(INTERVAL 7 HOUR, t) FROM a WHERE t < DATE '2024-03-01'
            SELECT m FROM odd UNION ALL SELECT 1.5
            SELECT id, v FROM odd JOIN (VALUES (2.5), (3)) AS l(v) ON m = v
            SELECT id, sum(m) OVER (ORDER BY m RANGE 1.5 PRECEDING), median(m) OVER (ORDER BY id ROWS 1 PRECEDING) FROM odd
            SELECT b.id, c.id FROM b FULL JOIN c ON b.n < c.n
            """.lines().toList();

    @TempDir
    Path folder;

    private final List<String> faults = new ArrayList<>();

    @Test
    void postgresDoesTheWork() throws IOException, SQLException {
        try (Postgres server = new Postgres();
                Connection connection = server.open()) {
            compare(connection, "public", server::connect, "NUMERIC", WHOLE_ON_POSTGRES);
        }
    }

    @Test
    void trinoDoesTheWork() throws SQLException {
        String url = System.getProperty("furrow.trino");
        assumeTrue(url != null, "engine/trino starts a cluster for this test");
        try (Connection connection = DriverManager.getConnection(url, "test", null)) {
            compare(
                    connection,
                    "memory.default",
                    session -> session.run("db <- dbConnect('" + url + "', user = 'test')")
                            .close(),
                    "DECIMAL(9, 3)",
                    List.of("SELECT id, lag(n IGNORE NULLS) OVER (ORDER BY id) FROM a"));
        }
    }

    private void compare(
            Connection connection, String schema, Consumer<Session> connect, String decimal, List<String> own)
            throws SQLException {
        Settings settings = Sessions.settings(folder).withZone(ZoneId.of("America/New_York"));
        RandomSql random = new RandomSql(1);
        Map<String, String> tables = new HashMap<>(Map.of("odd", ODD.replace("@", decimal)));
        RandomSql.TABLES.forEach(name -> tables.put(name, random.rowsOf(name)));
        try (Session local = new Session(settings);
                Session remote = new Session(settings);
                Statement sql = connection.createStatement()) {
            Stream.of(local, remote).forEach(connect);
            for (Map.Entry<String, String> table : tables.entrySet()) {
                String name = schema + "." + table.getKey();
                sql.execute("DROP TABLE IF EXISTS " + name);
                sql.execute("CREATE TABLE " + name + " AS " + table.getValue());
                local.run(table.getKey() + " <- copy(dbTable(db, '" + name + "'))")
                        .close();
                remote.run(table.getKey() + " <- dbTable(db, '" + name + "')").close();
            }
            Stream.concat(WHOLE.stream(), own.stream())
                    .filter(query -> !isPushed(query, local, remote))
                    .forEach(query -> faults.add("not pushed down: " + query));
            IN_PART.forEach(query -> isPushed(query, local, remote));
            int count = Integer.getInteger("furrow.queries", 12);
            long pushed = IntStream.range(0, count)
                    .mapToObj(k -> k % 4 == 0 ? random.windows() : random.query())
                    .filter(query -> isPushed(query, local, remote))
                    .count();
            System.out.println(pushed + " of " + count + " generated queries ran whole on the server");
            assertThat(faults).isEmpty();
            assertThat(pushed).isGreaterThanOrEqualTo(count / 4);
        }
    }

    /** Whether one query to the server gave the answer. */
    private boolean isPushed(String query, Session local, Session remote) {
        Monitor monitor = new Monitor("");
        try (Result result = remote.run(Language.SQL, query, monitor, new Session.Listener() {})) {
            boolean ordered = query.matches(".* ORDER BY [^()]*");
            SqlOracle.assertSame(SqlOracle.rows(result), SqlOracle.rows(local, query), ordered, query);
        } catch (AssertionError | RuntimeException e) {
            faults.add(query + "\n" + e);
        }
        List<Span> spans = monitor.profile().descendants().toList();
        return spans.stream().anyMatch(span -> span.name().equals("remote query"))
                && spans.stream().noneMatch(span -> span.note().contains("cannot run on the server"));
    }
}
