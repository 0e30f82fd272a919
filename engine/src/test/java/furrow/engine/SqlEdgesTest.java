package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.syntax.Language;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL's functions on numbers beyond 64 bits, on many rows, and in a zone with summer time. */
class SqlEdgesTest {
    @TempDir
    static Path folder;

    private static SqlOracle oracle;

    @BeforeAll
    static void makeTables() throws SQLException {
        oracle = new SqlOracle(folder, Sessions.TUNINGS.subList(0, 3));
        oracle.execute(SqlFunctionsTest.table());
        oracle.execute("""
                CREATE TABLE big AS SELECT id, id % 7 AS few, id * 7919 % 5003 AS many,
                  (id * 7919 % 100000 * 99999.99)::DECIMAL(15,2) AS price, (id % 11 * 0.01)::DECIMAL(15,2) AS rate,
                  (id % 3 - 1) * 9000000000000000000 AS huge, CASE WHEN id % 7 <> 3 AND id % 5 > 0 THEN id / 8 END AS gappy,
                  CASE WHEN id % 100 = 0 THEN 'n/a' ELSE (id % 40)::VARCHAR END AS code
                FROM range(20000) AS r(id)""");
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    @Test
    void moneyThatOverflowsGoesOnAsDoubles() throws SQLException {
        String query = """
                SELECT few, sum(price), sum(price * (1 - rate) * (1 + rate)), avg(price * (1 - rate) * (1 + rate)),
                  sum(price::DECIMAL(38,2) * price), max(price::DECIMAL(38,2) * price), sum(abs(huge))::DOUBLE, avg(abs(huge))
                FROM big GROUP BY few ORDER BY few""";
        oracle.assertSame(query, true);
        assertThat(warnings(query))
                .anyMatch(warning -> warning.contains("sum(price * (1 - rate) * (1 + rate)) has more digits"))
                .noneMatch(warning -> warning.contains("sum(price) "));
    }

    @Test
    void aTotalThatFitsIsExactHoweverLargeItGetsOnTheWay() throws SQLException {
        String query = "SELECT sum(huge + id), avg(huge + id) FROM (SELECT * FROM big WHERE id < 19998 ORDER BY huge)";
        oracle.assertSame(query, true);
        assertThat(warnings(query)).isEmpty();
    }

    @Test
    void framesLiteralsAndCastsMayOverflowToo() throws SQLException {
        oracle.assertSame(
                "SELECT count(*) OVER w, (sum(abs(huge)) OVER w)::DOUBLE FROM big WHERE id < 9 WINDOW w AS (ORDER BY id)",
                false);
        String query =
                "SELECT 0.12345678901234567890123, 1234567890.12::DECIMAL(38,10), coalesce(9000000000000000000, 0.5), 9000000000000000000 % 0.5";
        oracle.assertSame(query, true);
        assertThat(warnings(query)).hasSize(4);
    }

    @Test
    void aggregatesAgreeOnManyRowsAndGroups() throws SQLException {
        for (String key : List.of("few", "many", "id // 500")) {
            oracle.assertSame(
                    "SELECT " + key
                            + ", sum(gappy), sum(gappy * 2), avg(gappy), count(gappy), sum(DISTINCT few), bit_xor(id), arg_max(code, id),"
                            + " first(gappy ORDER BY id DESC), quantile_disc(gappy, 0.9), count(DISTINCT code) FILTER (WHERE few > 1),"
                            + " md5(string_agg(code, ',' ORDER BY id)) FROM big GROUP BY 1 ORDER BY 1",
                    true);
        }
    }

    @Test
    void likeAgreesWhetherFewTextsOrMostHaveItsParts() throws SQLException {
        for (String pattern : List.of("%a.é%1%", "%77%1%", "1%a.é%3", "%a.é%3", "%1_a%", "%%%")) {
            oracle.assertSame(
                    "SELECT sum(id) FROM big WHERE id || 'a.é' || chr(10) || many LIKE '" + pattern + "'", true);
        }
    }

    @Test
    void onlyTheRowsThatReachACastCanFailIt() throws SQLException {
        oracle.assertSame("SELECT sum(CASE WHEN code <> 'n/a' THEN code::INT END) FROM big", true);
        oracle.assertSame("SELECT sum(code::INT) FROM big WHERE id % 100 > 0", true);
        Session session = oracle.sessions().getFirst();
        assertThat(
                        SqlOracle.rows(
                                session,
                                "SELECT count(*), sum(7 // few) FILTER (WHERE few > 0) FROM big WHERE id % 100 > 0 AND code::INT > 38"))
                .isEqualTo(oracle.expected("SELECT count(*), sum(try(7 // few)) FROM big WHERE try(code::INT) > 38"));
        assertThatThrownBy(() -> SqlOracle.rows(session, "SELECT sum(code::INT) FROM big WHERE id > 0"))
                .hasMessageContaining("\"n/a\" cannot be converted to INT");
    }

    @Test
    void thousandsOfConditionsMayBeChained() {
        String any = IntStream.range(0, 1500).mapToObj(k -> "i = " + 2 * k).collect(Collectors.joining(" OR "));
        String none = any.replace("=", "<>").replace("OR", "AND");
        assertThat(SqlOracle.rows(
                        oracle.sessions().getFirst(),
                        "SELECT count(*) FILTER (" + any
                                + ") FROM range(4000) r(i) UNION ALL SELECT count(*) FROM range(4000) r(i) WHERE "
                                + none))
                .containsExactly(List.of("1500"), List.of("2500"));
    }

    @Test
    void testsOfTestsCountAsNesting() {
        assertThatThrownBy(() -> SqlOracle.run(oracle.sessions().getFirst(), "SELECT 1" + " IS NULL".repeat(300)))
                .hasMessageContaining("200 levels");
    }

    @Test
    void daysMoveTheCalendarAndHoursDoNot() throws SQLException {
        String query = """
                SELECT concat_ws(' | ', tz + INTERVAL 1 DAY, tz + INTERVAL 25 HOUR, tz - INTERVAL 1 MONTH, tz + INTERVAL (n) DAY,
                  date_trunc('day', tz), date_trunc('month', tz), time_bucket(INTERVAL 1 DAY, tz), tz::DATE, ts::TIMESTAMPTZ, hour(tz),
                  strftime(tz, '%H %z'), tz > '2024-03-09 12:30', tz < ts, date_diff('hour', tz, '2024-12-01'), date_diff('day', tz, '2024-12-01'))
                FROM t ORDER BY id""";
        try (Session session = new Session(Sessions.settings(folder).withZone(ZoneId.of("America/New_York")))) {
            SqlOracle.run(session, SqlFunctionsTest.table()).close();
            assertThat(SqlOracle.rows(session, query))
                    .isEqualTo(oracle.expected("SET TimeZone = 'America/New_York'; " + query));
        } finally {
            oracle.expected("SET TimeZone = 'UTC'; SELECT 1");
        }
    }

    @Test
    void whatCannotBeDoneIsRefusedByName() {
        Session session = oracle.sessions().getFirst();
        assertThatThrownBy(() -> SqlOracle.rows(session, "SELECT list(i) FROM t"))
                .hasMessageContaining("`list` is not supported");
        assertThatThrownBy(() -> SqlOracle.rows(session, "SELECT age(d, e) FROM t"))
                .hasMessageContaining("an interval with months");
        assertThatThrownBy(() ->
                        SqlOracle.rows(session, "SELECT " + "nullif(".repeat(40) + "i" + ", 1)".repeat(40) + " FROM t"))
                .hasMessageContaining("too long a formula");
    }

    private static List<String> warnings(String query) {
        Monitor monitor = new Monitor("sql");
        oracle.sessions()
                .getFirst()
                .run(Language.SQL, query, monitor, new Session.Listener() {})
                .close();
        return monitor.losses().messages();
    }
}
