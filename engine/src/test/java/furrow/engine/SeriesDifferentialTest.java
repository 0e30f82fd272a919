package furrow.engine;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Windows and range joins in brackets give what DuckDB gives when it is asked pair by pair, under every tuning. */
class SeriesDifferentialTest {
    /** Each statistic as a function in brackets, and as an aggregate of x's values in SQL. */
    private static final List<List<String>> STATISTICS = List.of(
            List.of("sum(v", "coalesce(sum(x.v), 0)"),
            List.of("sum(n", "coalesce(sum(x.n), 0)"),
            List.of("mean(v", "coalesce(avg(x.v), 'NaN')"),
            List.of("mean(n", "coalesce(avg(x.n), 'NaN')"),
            List.of("sd(v", "stddev(x.v)"),
            List.of("var(v", "variance(x.v)"),
            List.of("median(v", "median(x.v)"));

    private static final List<String> ORDERS = List.of("t, id", "g, t, id", "id");

    @TempDir
    Path cache;

    private final Random random = new Random(18);

    @Test
    void windowsAndRangeJoinsAgreeWithDuckDb() throws SQLException {
        try (SqlOracle oracle = new SqlOracle(cache, Sessions.TUNINGS)) {
            for (int round = 0; round < 6; round++) {
                boolean gaps = round >= 3;
                int groups = round % 2 == 0 ? 2 : 5;
                create(oracle, "x", 330, groups, gaps, ORDERS.get(round % 3));
                // One group of i has no rows in x.
                create(oracle, "i", 150, groups + 1, gaps, ORDERS.get(round < 3 ? 0 : round % 3));
                for (int turn = 0; turn < 3; turn++) {
                    window(oracle, turn);
                    oneMatch(oracle);
                    aggregates(oracle);
                }
            }
        }
    }

    /** Times are tied, and {@code id} numbers the rows as they stand. */
    private void create(SqlOracle oracle, String name, int rows, int groups, boolean gaps, String order)
            throws SQLException {
        String values = IntStream.range(0, rows)
                .mapToObj(row -> "(%d, %d, %s, %s::DOUBLE, %s::DOUBLE, %s, %d)"
                        .formatted(
                                row,
                                random.nextInt(groups),
                                orNull(gaps && name.equals("x"), random.nextInt(400)),
                                orNull(gaps, 1000 + random.nextInt(4000) / 8.0),
                                orNull(gaps, random.nextInt(1 << 20) / 4.0),
                                orNull(gaps, random.nextInt(100)),
                                random.nextInt(random.nextBoolean() ? 4 : 300)))
                .collect(Collectors.joining(", "));
        oracle.execute("CREATE OR REPLACE TABLE %s AS SELECT row_number() OVER (ORDER BY %s) AS id, g, t, v, w, n, len"
                        .formatted(name, order)
                + " FROM (VALUES " + values + ") AS r(id, g, t, v, w, n, len) ORDER BY 1");
    }

    private String orNull(boolean gaps, Number value) {
        return gaps && random.nextInt(40) == 0 ? "NULL" : value.toString();
    }

    /** By a fixed number of rows, by a number for each row, or by time. */
    private void window(SqlOracle oracle, int kind) throws SQLException {
        int length = 2 + random.nextInt(random.nextBoolean() ? 6 : 90);
        boolean partial = random.nextBoolean();
        boolean skip = random.nextBoolean();
        String align = kind == 2 ? "right" : pick("right", "left", "center");
        String rows = kind == 0 ? "" + length : "i.len";
        String end =
                "i.place + " + (align.equals("right") ? "0" : align.equals("left") ? rows + " - 1" : rows + " // 2");
        String inside = kind == 2
                ? "x.t > i.t - " + length + " AND x.t <= i.t"
                : "x.place > %s - %s AND x.place <= %1$s".formatted(end, rows);
        String shown = kind == 2
                ? partial ? "i.t IS NOT NULL" : "i.t - " + length + " + 1 >= i.start"
                : partial ? "true" : "count(x.id) = " + rows;
        String options = "%s, align = '%s', partial = %s"
                .formatted(
                        List.of("" + length, "len, adaptive = TRUE", length + ", time = t")
                                .get(kind),
                        align,
                        flag(partial));
        List<String> ours = new ArrayList<>(List.of("id", "frollcount(v, " + options + ")"));
        List<String> theirs = new ArrayList<>(List.of("i.id", "if(" + shown + ", count(x.v), NULL)"));
        List<List<String>> statistics = new ArrayList<>(STATISTICS);
        statistics.add(List.of("cor(v, w", "nullif(corr(x.v, x.w), 'NaN')"));
        statistics.add(List.of("max(v", skip ? "coalesce(max(x.v), '-Infinity')" : "max(x.v)"));
        for (List<String> statistic : statistics) {
            ours.add("froll%s, %s, na.rm = %s)".formatted(statistic.getFirst(), options, flag(skip)));
            theirs.add("if(%s, %s, NULL)".formatted(shown, unlessSpoilt(statistic, skip, "count(x.id)")));
        }
        assertSame(oracle, "x[, .(%s), by = g][order(id)]".formatted(String.join(", ", ours)), """
                WITH p AS (SELECT *, row_number() OVER (PARTITION BY g ORDER BY id) AS place, min(t) OVER (PARTITION BY g) AS start FROM x)
                SELECT i.g, %s FROM p i LEFT JOIN p x ON x.g = i.g AND %s GROUP BY i.g, i.id, i.t, i.len, i.start ORDER BY i.id
                """.formatted(
                        String.join(", ", theirs), inside));
    }

    private void oneMatch(SqlOracle oracle) throws SQLException {
        boolean last = random.nextBoolean();
        List<String> range =
                random.nextInt(4) == 0 ? List.of("t <= t, len > len", "x.t <= i.t AND x.len > i.len") : range();
        assertSame(
                oracle,
                "x[i[, .(id, g, t, len, from = t - len, back = t - 60)], on = .(g, %s), mult = '%s', .(i.id, x.id)]"
                        .formatted(range.getFirst(), last ? "last" : "first"),
                "SELECT i.id, %s(x.id) FROM i LEFT JOIN x ON x.g = i.g AND %s GROUP BY i.id ORDER BY i.id"
                        .formatted(last ? "max" : "min", range.getLast()));
    }

    private void aggregates(SqlOracle oracle) throws SQLException {
        boolean skip = random.nextBoolean();
        boolean inner = random.nextBoolean();
        List<String> range = range();
        List<String> ours = new ArrayList<>(List.of("k = i.id", "b = .N + i.id", "c = last(id)", "d = first(v)"));
        List<String> theirs =
                new ArrayList<>(List.of("i.id", "count(x.id) + i.id", "max(x.id)", "first(x.v ORDER BY x.id)"));
        List<List<String>> statistics = new ArrayList<>(STATISTICS);
        statistics.add(List.of("min(v", "min(x.v)"));
        statistics.add(List.of("sum(2 * n", "coalesce(sum(2 * x.n), 0)"));
        for (List<String> statistic : statistics) {
            ours.add("%s, na.rm = %s)".formatted(statistic.getFirst(), flag(skip)));
            theirs.add(unlessSpoilt(statistic, skip, "count(*)"));
        }
        String script =
                "r <- x[i[, .(id, g, t, from = t - len, back = t - 60)], on = .(g, %s), .(%s), by = .EACHI, nomatch = %s]"
                        .formatted(range.getFirst(), String.join(", ", ours), inner ? "NULL" : "NA");
        assertSame(
                oracle,
                script + "\nr[, (ncol(r) - " + (ours.size() - 1) + "):ncol(r)]",
                "SELECT %s FROM i %s JOIN x ON x.g = i.g AND %s GROUP BY i.id ORDER BY i.id"
                        .formatted(String.join(", ", theirs), inner ? "" : "LEFT", range.getLast()));
    }

    /** Limits on the time, in brackets and in SQL. */
    private List<String> range() {
        String upper = pick("<", "<=");
        String lower = pick(">", ">=");
        return switch (random.nextInt(4)) {
            case 0 -> List.of("t " + upper + " t", "x.t " + upper + " i.t");
            case 1 -> List.of("t " + lower + " t", "x.t " + lower + " i.t");
            case 2 ->
                List.of(
                        "t %s back, t %s t".formatted(lower, upper),
                        "x.t %s i.t - 60 AND x.t %s i.t".formatted(lower, upper));
            default ->
                List.of(
                        "t %s from, t %s t".formatted(lower, upper),
                        "x.t %s i.t - i.len AND x.t %s i.t".formatted(lower, upper));
        };
    }

    private static String unlessSpoilt(List<String> statistic, boolean skip, String rows) {
        String inputs = statistic.getFirst().replaceAll(".*[(*] ?", "x.").replace(", ", " + x.");
        return skip ? statistic.getLast() : "if(count(%s) = %s, %s, NULL)".formatted(inputs, rows, statistic.getLast());
    }

    private static void assertSame(SqlOracle oracle, String script, String sql) throws SQLException {
        String expected = oracle.expected(sql).stream()
                .map(row -> String.join(",", row).replace("<null>", "").replaceAll("\\.0\\b", ""))
                .collect(Collectors.joining("\n"));
        for (Session session : oracle.sessions()) {
            String actual = Sessions.csv(session, script).replaceFirst(".*\n", "");
            Sessions.assertSameCsv(
                    actual, expected, script + "\n" + session.settings().tuning());
        }
    }

    private static String flag(boolean value) {
        return value ? "TRUE" : "FALSE";
    }

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }
}
