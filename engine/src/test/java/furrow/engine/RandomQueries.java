package furrow.engine;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Seeded tables and queries, each written both for Furrow and as SQL that fixes the same row order. */
final class RandomQueries {
    static final String SCHEMA =
            "(id BIGINT, k BIGINT, wide BIGINT, d DOUBLE, t VARCHAR, u VARCHAR, day DATE, f BOOLEAN)";

    private static final List<String> NAMES = List.of("id", "k", "wide", "d", "t", "u", "day", "f");
    private static final List<String> WORDS =
            List.of("", "a", "ab", "B", "é", "日本", "long prefix shared 1", "long prefix shared 2", "😀");
    private static final long[] WIDE = {Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, (1L << 53) + 1, 1L << 53};

    private final Random random;

    /** The same thing in both languages. */
    record Both(String furrow, String sql) {}

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    /** A table with missing values, skew and extremes. It may be empty. */
    Table table() {
        int rows = pick(List.of(0, 1, 40, 300, 700, 2500));
        double gaps = pick(List.of(0.0, 0.05, 0.4));
        int distinct = pick(List.of(2, 30, 2000));
        IntSupplier skewed = () -> (int) (distinct * Math.pow(random.nextDouble(), 4));
        List<Column> columns = List.of(
                new SequenceColumn(1, rows),
                numbers(DataType.INTEGER, rows, gaps, () -> skewed.getAsInt() - 3L),
                numbers(
                        DataType.INTEGER,
                        rows,
                        gaps,
                        () -> random.nextInt(4) == 0
                                ? WIDE[random.nextInt(WIDE.length)]
                                : skewed.getAsInt() * 0x9E37_79B9_7F4A_7C15L),
                numbers(
                        DataType.DOUBLE,
                        rows,
                        gaps,
                        () -> doubleToRawLongBits((skewed.getAsInt() - 2) / (random.nextInt(8) == 0 ? -4.0 : 4.0))),
                texts(rows, gaps, () -> pick(WORDS)),
                texts(rows, gaps, () -> pick(WORDS) + skewed.getAsInt()),
                numbers(DataType.DATE, rows, gaps, () -> 19_700L + random.nextInt(distinct)),
                numbers(DataType.LOGICAL, rows, gaps, () -> random.nextInt(2)));
        return new Table(NAMES, columns);
    }

    /** A query on the tables a and b. */
    Both query() {
        return switch (random.nextInt(7)) {
            case 0 -> filter();
            case 1 -> sort();
            case 2, 3 -> group();
            case 4 -> join();
            case 5 -> random.nextBoolean() ? asOfJoin() : rangeJoin();
            default -> random.nextBoolean() ? window() : topRows();
        };
    }

    private Both filter() {
        Both test = condition(3);
        return new Both("a[" + test.furrow + "]", "FROM a WHERE " + test.sql + " ORDER BY id");
    }

    private Both condition(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            Both left = condition(depth - 1);
            Both right = condition(depth - 1);
            return pick(List.of(
                    new Both(
                            "(" + left.furrow + " & " + right.furrow + ")", "(" + left.sql + " AND " + right.sql + ")"),
                    new Both("(" + left.furrow + " | " + right.furrow + ")", "(" + left.sql + " OR " + right.sql + ")"),
                    new Both("(!" + left.furrow + ")", "(NOT " + left.sql + ")")));
        }
        String symbol = " " + pick(List.of("==", "!=", "<", "<=", ">", ">=")) + " ";
        String word = "'" + pick(WORDS) + "'";
        String column = pick(NAMES);
        int number = random.nextInt(12) - 4;
        String same = pick(List.of(
                "k" + symbol + number,
                "d" + symbol + number / 2.0,
                "k" + symbol + "d",
                "id" + symbol + random.nextInt(800),
                "k * 2 - id" + symbol + "d + 1.5",
                "wide" + symbol + "9007199254740993",
                "t" + symbol + word,
                "t" + symbol + "u",
                "day" + symbol + "'2023-12-10'",
                "f"));
        return random.nextInt(4) > 0
                ? new Both("(" + same + ")", "(" + same + ")")
                : pick(List.of(
                        new Both("is.na(" + column + ")", "(" + column + " IS NULL)"),
                        new Both("(k %in% c(-3, 0, 1, 2, 5, 8))", "coalesce(k IN (-3, 0, 1, 2, 5, 8), false)"),
                        new Both("(t %in% c('a', " + word + "))", "coalesce(t IN ('a', " + word + "), false)"),
                        new Both("(u %like% '1')", "coalesce(u LIKE '%1%', false)"),
                        new Both("(u %in% b$u)", "EXISTS (FROM b WHERE b.u IS NOT DISTINCT FROM a.u)")));
    }

    private Both order() {
        List<String> keys = some(NAMES.subList(1, NAMES.size()));
        List<Boolean> down = keys.stream().map(_ -> random.nextBoolean()).toList();
        return new Both(
                "order(" + each(keys, key -> (down.get(keys.indexOf(key)) ? "-" : "") + key) + ")",
                each(keys, key -> key + (down.get(keys.indexOf(key)) ? " DESC" : "") + " NULLS LAST") + ", id");
    }

    private Both sort() {
        Both test = condition(1);
        Both order = order();
        return new Both(
                "a[" + test.furrow + "][" + order.furrow + "]", "FROM a WHERE " + test.sql + " ORDER BY " + order.sql);
    }

    private Both group() {
        List<String> keys = some(List.of("k", "wide", "t", "u", "day", "f", "d"));
        String x = pick(
                Stream.of("k", "d", "id").filter(name -> !keys.contains(name)).toList());
        String any = pick(NAMES.stream()
                .filter(name -> !keys.contains(name) && !name.equals("f"))
                .toList());
        List<Both> aggregates = some(List.of(
                new Both(".N", "count(*)"),
                new Both("sum(X, na.rm = TRUE)", "coalesce(sum(X), 0)"),
                new Both("sum(X * 2)", "CASE WHEN count(X) = count(*) THEN sum(X * 2) END"),
                new Both("fcoalesce(mean(X, na.rm = TRUE), 0)", "coalesce(avg(X), 0)"),
                new Both("var(X, na.rm = TRUE)", "var_samp(X)"),
                new Both("median(X, na.rm = TRUE)", "quantile_cont(X, 0.5)"),
                new Both("quantile(X, 0.9, na.rm = TRUE)", "quantile_cont(X, 0.9)"),
                new Both("min(Y, na.rm = TRUE)", "min(Y)"),
                new Both("max(Y)", "CASE WHEN count(Y) = count(*) THEN max(Y) END"),
                new Both("last(Y)", "last(Y ORDER BY id)"),
                new Both("uniqueN(Y, na.rm = TRUE)", "count(DISTINCT Y)")));
        boolean sorted = random.nextBoolean();
        Both test = random.nextBoolean() ? condition(1) : new Both("", "true");
        return new Both(
                "a[%s, .(%s), %s = .(%s)]"
                        .formatted(
                                test.furrow,
                                each(aggregates, Both::furrow).replace("X", x).replace("Y", any),
                                sorted ? "keyby" : "by",
                                String.join(", ", keys)),
                "SELECT %s, %s FROM a WHERE %s GROUP BY %1$s ORDER BY %s"
                        .formatted(
                                String.join(", ", keys),
                                each(aggregates, Both::sql).replace("X", x).replaceAll("\\bY\\b", any),
                                test.sql,
                                sorted ? each(keys, key -> key + " NULLS FIRST") : "min(id)"));
    }

    private Both join() {
        List<String> keys = some(NAMES);
        String on = "on = .(" + String.join(", ", keys) + ")";
        String equal = keys.stream()
                .map(key -> "a." + key + " IS NOT DISTINCT FROM b." + key)
                .collect(Collectors.joining(" AND "));
        String lookUp = "a[b[id <= 60], .(x.id, i.id), allow.cartesian = TRUE, " + on;
        return pick(List.of(
                new Both(
                        lookUp + "]",
                        "SELECT a.id, b.id FROM b LEFT JOIN a ON " + equal + " WHERE b.id <= 60 ORDER BY b.id, a.id"),
                new Both(
                        "setindex(a, " + String.join(", ", keys) + "); " + lookUp + ", nomatch = NULL]",
                        "SELECT a.id, b.id FROM b JOIN a ON " + equal + " WHERE b.id <= 60 ORDER BY b.id, a.id"),
                new Both(
                        "a[b, .(x.id), mult = 'last', " + on + "]",
                        "SELECT (SELECT max(a.id) FROM a WHERE " + equal + ") FROM b ORDER BY id"),
                new Both(
                        "na.omit(unique(a, by = c(" + each(keys, key -> "'" + key + "'") + ")))[b, .(x.id), " + on
                                + "]",
                        "SELECT a.id FROM b LEFT JOIN (FROM (FROM a QUALIFY id = min(id) OVER (PARTITION BY "
                                + String.join(", ", keys) + ")) WHERE COLUMNS(*) IS NOT NULL) a ON " + equal
                                + " ORDER BY b.id"),
                new Both(
                        "a[!b, .(id), " + on + "]",
                        "SELECT id FROM a WHERE NOT EXISTS (FROM b WHERE " + equal + ") ORDER BY id")));
    }

    private Both asOfJoin() {
        String key = pick(List.of("t", "f"));
        String time = pick(List.of("k", "d", "day", "wide"));
        boolean back = random.nextBoolean();
        return new Both(
                "a[!is.na(%2$s)][b[!is.na(%2$s)], .(x.%2$s), on = .(%1$s, %2$s), mult = 'first', roll = %3$s]"
                        .formatted(key, time, back ? "TRUE" : "-Inf"),
                "SELECT (SELECT %3$s(a.%2$s) FROM a WHERE a.%1$s IS NOT DISTINCT FROM b.%1$s AND a.%2$s %4$s b.%2$s) FROM b WHERE %2$s IS NOT NULL ORDER BY id"
                        .formatted(key, time, back ? "max" : "min", back ? "<=" : ">="));
    }

    private Both rangeJoin() {
        List<Both> limits = some(List.of("k", "d", "id", "day", "u")).stream()
                .map(key -> key + " " + pick(List.of("<", "<=", ">", ">=")) + " " + key)
                .map(limit -> new Both(limit, "a." + limit.replaceFirst(" (\\w+)$", " b.$1")))
                .toList();
        return new Both(
                "a[na.omit(b[id <= 20]), .(x.id, i.id), on = .(" + each(limits, Both::furrow) + "), nomatch = NULL]",
                "SELECT a.id, b.id FROM (FROM b WHERE id <= 20 AND COLUMNS(*) IS NOT NULL) b JOIN a ON "
                        + limits.stream().map(Both::sql).collect(Collectors.joining(" AND ")) + " ORDER BY b.id, a.id");
    }

    private Both window() {
        String keys = String.join(", ", some(List.of("t", "f", "wide", "day")));
        Both value = pick(List.of(
                new Both("shift(u, 2)", "lag(u, 2) OVER (w ORDER BY id)"),
                new Both("cumsum(id)", "sum(id) OVER (w ORDER BY id)"),
                new Both("frank(d, ties.method = 'min')", "rank() OVER (w ORDER BY d NULLS LAST)"),
                new Both("nafill(k, 'locf')", "last_value(k IGNORE NULLS) OVER (w ORDER BY id)"),
                new Both("id - mean(id)", "id - avg(id) OVER w")));
        return new Both(
                "copy(a)[, v := " + value.furrow + ", by = .(" + keys + ")][, .(v)]",
                "SELECT " + value.sql + " FROM a WINDOW w AS (PARTITION BY " + keys + ") ORDER BY id");
    }

    private Both topRows() {
        String key = pick(List.of("t", "f", "k"));
        Both order = order();
        int count = 1 + random.nextInt(5);
        return new Both(
                "a[%s, head(id, %d), by = %s]".formatted(order.furrow, count, key),
                "SELECT %3$s, id FROM (SELECT *, row_number() OVER (ORDER BY %1$s) AS place FROM a) QUALIFY row_number() OVER (PARTITION BY %3$s ORDER BY place) <= %2$d ORDER BY min(place) OVER (PARTITION BY %3$s), place"
                        .formatted(order.sql, count, key));
    }

    private Column numbers(DataType type, int rows, double gaps, LongSupplier value) {
        BitSet missing = new BitSet();
        IntStream.range(0, rows).filter(_ -> random.nextDouble() < gaps).forEach(missing::set);
        return new ArrayColumn(type, LongStream.generate(value).limit(rows).toArray(), missing, null);
    }

    private Column texts(int rows, double gaps, Supplier<String> value) {
        return ArrayColumn.ofTexts(Stream.generate(() -> random.nextDouble() < gaps ? null : value.get())
                .limit(rows)
                .toList());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> some(List<T> choices) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, 1 + random.nextInt(3));
    }

    private static <T> String each(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
