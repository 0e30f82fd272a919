package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.profile.Span;
import furrow.engine.syntax.Language;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the generated queries do not reach: long frames, extreme values, mistakes, and the rules for windows. */
class WindowsTest {
    @TempDir
    Path folder;

    @Test
    void longFramesAgreeWithDuckDb() throws SQLException {
        try (SqlOracle oracle = new SqlOracle(folder, Sessions.TUNINGS.subList(0, 2))) {
            oracle.execute("""
                    CREATE TABLE t AS SELECT i, i * 7919 % 3 AS g, i * i % 9973 AS k, nullif(i * 104729 % 1009, 5) AS n
                    FROM range(21000) AS r(i)""");
            for (String window : List.of(
                    "ORDER BY i ROWS BETWEEN 9000 PRECEDING AND 5 FOLLOWING",
                    "PARTITION BY g ORDER BY k, i ROWS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING",
                    "ORDER BY k DESC RANGE BETWEEN 2500 PRECEDING AND 2500 FOLLOWING EXCLUDE TIES",
                    "PARTITION BY g ORDER BY i")) {
                oracle.assertSame(
                        "SELECT sum(a * i), sum(b * i), sum(c * i), sum(d * i) FROM (SELECT i, sum(n) OVER w AS a,"
                                + " max(n * 100000 - i) OVER w AS b, stddev(n) OVER w AS c, regr_avgy(n, i) OVER w AS d"
                                + " FROM t WINDOW w AS (" + window + "))",
                        true);
            }
            oracle.assertSame("""
                    SELECT sum(a * i), sum(b * i) FROM (SELECT i, median(n) OVER w AS a, count(DISTINCT k) OVER w AS b
                    FROM t WINDOW w AS (PARTITION BY g ORDER BY i ROWS 3000 PRECEDING))""", true);
        }
    }

    @Test
    void rarerFunctionsAgreeWithDuckDb() throws SQLException {
        try (SqlOracle oracle = new SqlOracle(folder, Sessions.TUNINGS.subList(0, 2))) {
            oracle.execute("CREATE TABLE a AS " + new RandomSql(3).rowsOf("a"));
            for (String call : """
                    arg_min(s, id * 37 % 1000); arg_max(d, id); count_if(f); product(n); string_agg(s, '|'); sum(DISTINCT n)
                    bit_or(n); any_value(s); last(s); median(m); median(d); quantile_cont(t, 0.25); median(s); avg(d); sum(f)
                    lag(s, k); lead(n, k, 9); nth_value(s, k); lag(m, 0); regr_count(x, n); stddev_pop(m); covar_pop(x, n)
                    string_agg(s, '' ORDER BY id DESC); sum(1); max('a'); count(NULL); lag(NULL)
                    regr_slope(n, id); regr_intercept(x, id); regr_sxy(n, m); sem(n); skewness(id * id)
                    """.strip().split("; |\n", -1)) {
                oracle.assertSame(
                        "SELECT id, @ OVER (PARTITION BY f ORDER BY id ROWS BETWEEN 4 PRECEDING AND 1 PRECEDING) FROM a"
                                .replace("@", call),
                        false);
            }
            for (String call : List.of(
                    "string_agg(s, '|') OVER (PARTITION BY f ORDER BY id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)",
                    "corr(id, id * id % 17) OVER (ORDER BY id ROWS BETWEEN 5 PRECEDING AND 5 FOLLOWING)",
                    "count(*) OVER (ORDER BY id RANGE BETWEEN abs(coalesce(k, 0)) PRECEDING AND CURRENT ROW)",
                    "sum(n) OVER (ORDER BY id RANGE BETWEEN id % 5 PRECEDING AND id % 3 FOLLOWING)",
                    "quantile_disc(id, 0.14) OVER (ORDER BY id ROWS 49 PRECEDING)",
                    "count(*) OVER (ORDER BY d RANGE 3 PRECEDING)",
                    "count(*) OVER (ORDER BY t::TIMESTAMPTZ RANGE INTERVAL '1 day 1 hour' PRECEDING)")) {
                oracle.assertSame("SELECT id, " + call + " FROM a", false);
            }
        }
    }

    @Test
    void noDigitIsLostToEarlierRows() {
        try (Session session = new Session(Sessions.settings(folder))) {
            assertThat(column(
                            session,
                            "sum(v) OVER (ROWS 1 PRECEDING)",
                            "(1e300), (1), (2), ('inf'), (4), (5), ('nan'), (6), (7)"))
                    .endsWith("3, Inf, Inf, 9, NaN, NaN, 13");
            assertThat(column(
                            session, "var_samp(v + 1e15) OVER (ROWS 2 PRECEDING)", "(-1e15), (1), (2), (3), (3), (3)"))
                    .endsWith(", 0")
                    .contains(", 1, 0.3333333");
            assertThat(column(
                            session,
                            "sum(v) OVER (ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING)",
                            "(9223372036854775807), (9223372036854775806), (-9223372036854775807)"))
                    .isEqualTo("9223372036854775806, 9223372036854775806, 9223372036854775806");
            assertThat(column(
                            session,
                            "count(*) OVER (ORDER BY v RANGE BETWEEN 1 PRECEDING AND 0 FOLLOWING)",
                            "(9223372036854775807), (NULL), (9223372036854775806), (NULL), (NULL)"))
                    .isEqualTo("2, 3, 1, 3, 3");
            assertThat(column(
                            session,
                            "typeof(sum(v) OVER (ROWS 1 PRECEDING)) || sum(v) OVER (ROWS 1 PRECEDING)",
                            "(9000000000000000000), (9000000000000000000)"))
                    .endsWith("DOUBLE1.8e+19");
            assertThat(column(
                            session,
                            "count(*) OVER (ORDER BY v RANGE INTERVAL 1 HOUR PRECEDING)",
                            "(TIME '00:10'), (TIME '00:50'), (TIME '23:30')"))
                    .isEqualTo("1, 2, 1");
        }
    }

    @Test
    void mistakesAreNamed() {
        try (Session session = new Session(Sessions.settings(folder))) {
            Map.of(
                            "ntile(0) OVER ()", "the number of tiles must be 1 or more",
                            "lag() OVER ()", "write lag(value[, rows[, default]]) OVER",
                            "rank() FILTER (WHERE v > 0) OVER ()", "rank is no aggregate",
                            "abs(v) OVER ()", "no aggregate or window function is named `abs`",
                            "sum(v) OVER (ROWS v PRECEDING)", "the same for all rows",
                            "sum(v) OVER (ORDER BY v, v RANGE 1 PRECEDING)", "needs an ORDER BY of one number",
                            "sum(v) OVER (ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW)", "ends before it starts")
                    .forEach((call, message) -> assertThatThrownBy(() -> column(session, call, "(1)"))
                            .hasMessageContaining(message));
            assertThatThrownBy(
                            () -> SqlOracle.rows(session, "SELECT mode(i) OVER (ORDER BY i) FROM range(30000) AS r(i)"))
                    .hasMessageContaining("Use shorter frames");
        }
    }

    @Test
    void rulesSpareRowsThatCannotShow() throws SQLException {
        try (SqlOracle oracle = new SqlOracle(folder, Sessions.TUNINGS.subList(1, 2))) {
            oracle.execute("CREATE TABLE t AS SELECT i, i % 5 AS g, i * i % 101 AS k FROM range(500) AS r(i)");
            String top =
                    "SELECT i FROM (SELECT *, rank() OVER (PARTITION BY g ORDER BY k DESC) AS r FROM t) WHERE r < 4 AND g > 0";
            oracle.assertSame(top, false);
            oracle.assertSame(top.replace("rank", "dense_rank"), false);
            oracle.assertSame(top.replace("g > 0", "k < 99"), false);
            Monitor monitor = new Monitor("");
            oracle.sessions()
                    .getFirst()
                    .run(Language.SQL, top, monitor, new Session.Listener() {})
                    .close();
            assertThat(monitor.profile().descendants().map(Span::note))
                    .anyMatch(note ->
                            note.contains("`g > 0` runs before a window") && note.contains("among the first 3"));
        }
    }

    private static String column(Session session, String call, String values) {
        return SqlOracle.rows(session, "SELECT " + call + " FROM (VALUES " + values + ") AS t(v)").stream()
                .map(List::getFirst)
                .collect(Collectors.joining(", "));
    }
}
