package furrow.engine.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The questions. Those on groups and joins are db-benchmark's. */
final class Suites {
    static final List<Step> FILTERS = List.of(
            new Step("text equals, 1% of rows", "x[id1 == \"id042\"]", "FROM x WHERE id1 = 'id042'"),
            new Step("double above, 50%", "x[v3 > 50]", "FROM x WHERE v3 > 50"),
            new Step("two conditions, 2%", "x[id4 <= 10 & v1 == 3]", "FROM x WHERE id4 <= 10 AND v1 = 3"),
            new Step("formula, 8%", "x[v3 * v1 - v2 > 350]", "FROM x WHERE v3 * v1 - v2 > 350"),
            new Step(
                    "in a list, 3%",
                    "x[id2 %in% c(\"id007\", \"id031\", \"id099\")]",
                    "FROM x WHERE id2 IN ('id007', 'id031', 'id099')"),
            new Step("text search, 0.3%", "x[id3 %like% \"777\"]", "FROM x WHERE id3 LIKE '%777%'"),
            new Step(
                    "count only",
                    "data.table(x[id6 > 500 & v3 < 70, .N])",
                    "SELECT count(*) FROM x WHERE id6 > 500 AND v3 < 70"));

    static final List<Step> SORTS = List.of(
            new Step("by a double", "x[order(v3)]", "FROM x ORDER BY v3", 8),
            new Step("by an integer, downward", "x[order(-id6)]", "FROM x ORDER BY id6 DESC", 5),
            new Step("by text, then an integer", "x[order(id3, id6)]", "FROM x ORDER BY id3, id6", 5),
            new Step("by text, then a double", "x[order(id1, -v3)]", "FROM x ORDER BY id1, v3 DESC", 8),
            new Step("one column alone", "x[order(v3), .(v3)]", "SELECT v3 FROM x ORDER BY v3", 0));

    static final List<Step> GROUPS = List.of(
            new Step(
                    "q1 sum by 100 texts",
                    "x[, .(v1 = sum(v1, na.rm = TRUE)), by = id1]",
                    "SELECT id1, sum(v1) FROM x GROUP BY ALL"),
            new Step(
                    "q2 sum by two texts",
                    "x[, .(v1 = sum(v1, na.rm = TRUE)), by = .(id1, id2)]",
                    "SELECT id1, id2, sum(v1) FROM x GROUP BY ALL"),
            new Step(
                    "q3 sum, mean by many texts",
                    "x[, .(v1 = sum(v1, na.rm = TRUE), v3 = mean(v3, na.rm = TRUE)), by = id3]",
                    "SELECT id3, sum(v1), avg(v3) FROM x GROUP BY ALL"),
            new Step(
                    "q4 means by 100 integers",
                    "x[, lapply(.SD, mean, na.rm = TRUE), by = id4, .SDcols = v1:v3]",
                    "SELECT id4, avg(v1), avg(v2), avg(v3) FROM x GROUP BY ALL"),
            new Step(
                    "q5 sums by many integers",
                    "x[, lapply(.SD, sum, na.rm = TRUE), by = id6, .SDcols = v1:v3]",
                    "SELECT id6, sum(v1), sum(v2), sum(v3) FROM x GROUP BY ALL"),
            new Step(
                    "q6 median, sd",
                    "x[, .(median = median(v3, na.rm = TRUE), sd = sd(v3, na.rm = TRUE)), by = .(id4, id5)]",
                    "SELECT id4, id5, quantile_cont(v3, 0.5), stddev(v3) FROM x GROUP BY ALL"),
            new Step(
                    "q7 max - min",
                    "x[, .(range = max(v1, na.rm = TRUE) - min(v2, na.rm = TRUE)), by = id3]",
                    "SELECT id3, max(v1) - min(v2) FROM x GROUP BY ALL"),
            new Step(
                    "q8 largest two",
                    "x[!is.na(v3)][order(-v3), .(largest = head(v3, 2L)), by = id6]",
                    "SELECT id6, unnest(max(v3, 2)) FROM x WHERE v3 IS NOT NULL GROUP BY id6"),
            new Step(
                    "q9 correlation",
                    "x[, .(r2 = cor(v1, v2, use = \"na.or.complete\")^2), by = .(id2, id4)]",
                    "SELECT id2, id4, pow(corr(v1, v2), 2) FROM x GROUP BY ALL"),
            new Step(
                    "q10 by six keys",
                    "x[, .(v3 = sum(v3, na.rm = TRUE), count = .N), by = id1:id6]",
                    "SELECT id1, id2, id3, id4, id5, id6, sum(v3), count(*) FROM x GROUP BY ALL"));

    static final List<Step> JOINS = List.of(
            join("j1 small, inner", "small", "id1", true, "y.id4"),
            join("j2 medium, inner", "medium", "id2", true, "y.id1, y.id4, y.id5"),
            join("j3 medium, outer", "medium", "id2", false, "y.id1, y.id4, y.id5"),
            join("j4 medium, inner on text", "medium", "id5", true, "y.id1, y.id2, y.id4"),
            join("j5 big, inner", "big", "id3", true, "y.id1, y.id2, y.id4, y.id5, y.id6"));

    private Suites() {}

    /** data.table puts the looked-up table's columns first, with the key's values from the other side. */
    private static Step join(String name, String table, String key, boolean inner, String others) {
        List<String> columns = new ArrayList<>(List.of(others.split(", ", 0)));
        columns.add("facts." + key);
        columns.sort(Comparator.comparing(column -> column.substring(column.indexOf('.'))));
        return new Step(
                name,
                "%s[facts, on = \"%s\"%s]".formatted(table, key, inner ? ", nomatch = NULL" : ""),
                "SELECT %s, y.v2, facts.* EXCLUDE (%s) FROM facts %s JOIN %s y ON facts.%2$s = y.%2$s"
                        .formatted(String.join(", ", columns), key, inner ? "INNER" : "LEFT", table));
    }
}
