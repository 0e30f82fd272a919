package furrow.engine;

import furrow.engine.RandomTerms.Domain;
import furrow.engine.RandomTerms.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded tables and queries. A query has just one right set of rows. */
final class RandomSql {
    private static final List<Field> COLUMNS = List.of(
            new Field("k", Domain.INTEGER),
            new Field("n", Domain.INTEGER),
            new Field("x", Domain.DOUBLE),
            new Field("m", Domain.DECIMAL),
            new Field("s", Domain.TEXT),
            new Field("d", Domain.DATE),
            new Field("t", Domain.TIMESTAMP),
            new Field("f", Domain.BOOLEAN));
    private static final List<String> SQL_TYPES =
            List.of("BIGINT", "DOUBLE PRECISION", "DECIMAL(12, 2)", "VARCHAR", "DATE", "TIMESTAMP(6)", "BOOLEAN");

    /** The names of the tables. The first is long enough for several small morsels, and the last is empty. */
    static final List<String> TABLES = List.of("a", "b", "c", "e");

    private final RandomTerms random;
    private int aliases;
    private int nesting;

    /** What stands in FROM. Nothing tells its rows apart if {@code unique} is empty. */
    private record From(String sql, List<Field> fields, List<String> unique) {}

    RandomSql(long seed) {
        random = new RandomTerms(new Random(seed));
    }

    /** A query for the rows of one of the {@link #TABLES}, which any server understands. */
    String rowsOf(String table) {
        int rows = List.of(66 + random.below(90), 8 + random.below(20), 1 + random.below(5), 1)
                .get(TABLES.indexOf(table));
        int nulls = random.pick(List.of(0, 10, 10, 40));
        String values = join(
                rows,
                row -> COLUMNS.stream()
                        .map(column -> random.chance(nulls) ? "NULL" : random.literal(column.type()))
                        .collect(Collectors.joining(", ", "(" + row + ", ", ")")));
        return "SELECT id, "
                + join(
                        COLUMNS.size(),
                        k -> "CAST(%s AS %s) AS %1$s"
                                .formatted(
                                        COLUMNS.get(k).sql(),
                                        SQL_TYPES.get(COLUMNS.get(k).type().ordinal())))
                + " FROM (VALUES " + values + ") AS v(id, "
                + join(COLUMNS.size(), k -> COLUMNS.get(k).sql()) + ")"
                + (table.equals("e") ? " WHERE id < 0" : "");
    }

    String query() {
        aliases = 0;
        if (random.chance(10)) {
            List<Domain> types = types(2);
            From first = aliased("w", types);
            return "WITH w AS (" + query(types, List.of()) + ") "
                    + select(types(2), joined(first, aliased("w", types), List.of()), List.of(), true);
        }
        return random.chance(15)
                ? query(types(2), List.of())
                : select(types(1 + random.below(3)), from(List.of()), List.of(), true);
    }

    /** A query of one table, with nothing but windows. */
    String windows() {
        From from = table("a");
        RandomWindows windows = new RandomWindows(random, from.fields, from.unique);
        return "SELECT id, " + join(3, _ -> windows.of(random.type())) + ", " + windows.statistic() + " FROM "
                + from.sql;
    }

    private String query(List<Domain> types, List<Field> outer) {
        nesting++;
        String sql = select(types, from(outer), outer, false);
        if (random.chance(nesting == 1 ? 30 : 8)) {
            sql = "(" + sql + ") " + random.pick("UNION;UNION ALL;INTERSECT;EXCEPT;INTERSECT ALL;EXCEPT ALL") + " ("
                    + select(types, from(outer), outer, false) + ")";
        }
        nesting--;
        return sql;
    }

    /** The columns are v0, v1 and so on. The outermost query may have one more, which is not exact. */
    private String select(List<Domain> types, From from, List<Field> outer, boolean outermost) {
        String rest = " FROM " + from.sql + where(from.fields, outer);
        List<Field> fields = from.fields;
        List<String> unique = from.unique;
        String inexact = "";
        if (random.chance(30)) {
            List<Field> keys = Stream.generate(() -> random.pick(from.fields))
                    .limit(random.below(3))
                    .distinct()
                    .toList();
            String listed = join(keys.size(), k -> keys.get(k).sql());
            String grouping = keys.isEmpty()
                    ? ""
                    : random.pick("@;@;@;ROLLUP (@);CUBE (@);GROUPING SETS ((@), ("
                            + keys.getLast().sql() + "), ())");
            fields = new ArrayList<>(keys);
            for (Domain type : types) {
                fields.add(new Field(random.aggregate(type, from.fields, true, this::subquery), type));
            }
            if (grouping.length() > 1) {
                fields.add(new Field("grouping(" + listed + ")", Domain.INTEGER));
            }
            unique = grouping.equals("@") ? List.of(listed) : List.of();
            rest += keys.isEmpty() ? "" : " GROUP BY " + grouping.replace("@", listed);
            rest += " HAVING " + (random.chance(30) ? term(Domain.BOOLEAN, fields, 1) : "count(*) >= 0");
            inexact = random.statistic(from.fields);
        }
        boolean grouped = !inexact.isEmpty();
        RandomWindows windows = new RandomWindows(random, fields, unique);
        List<Field> usable = grouped || random.chance(80)
                ? fields
                : Stream.concat(fields.stream(), outer.stream()).toList();
        String items = join(
                types.size(),
                k -> (random.chance(10) ? windows.of(types.get(k)) : term(types.get(k), usable, 2)) + " AS v" + k);
        if (random.chance(8)) {
            rest += " QUALIFY " + windows.of(Domain.INTEGER) + random.pick(" = 1; <= 2; < 4; > 1");
        }
        if (random.chance(15)) {
            rest += " ORDER BY "
                    + join(types.size(), k -> (k + 1) + random.pick("; DESC; NULLS FIRST; DESC NULLS FIRST"))
                    + " LIMIT " + random.pick("0;1;1;3;3;10;10;3 OFFSET 2;500 OFFSET 1");
        } else if (outermost && grouped) {
            return "SELECT " + items + ", " + inexact + rest;
        }
        return "SELECT " + (random.chance(12) ? "DISTINCT " : "") + items + rest;
    }

    private String where(List<Field> own, List<Field> outer) {
        List<String> conditions = new ArrayList<>();
        if (!outer.isEmpty()) {
            conditions.add(link(own, outer));
        }
        if (random.chance(50)) {
            conditions.add(term(Domain.BOOLEAN, own, 2));
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(random.chance(90) ? " AND " : " OR ", conditions);
    }

    private String link(List<Field> left, List<Field> right) {
        Field key = random.pick(right);
        return random.field(key.type(), left)
                + random.pick(" = ; = ; = ; = ; = ; < ; >= ; <> ; IS NOT DISTINCT FROM ")
                + key.sql();
    }

    private From from(List<Field> outer) {
        From from = source(nesting == 0 ? "a;a;a;a;a;a;a;b;b;b;c;e" : "a;a;b;b;b;b;b;b;c;e", outer);
        for (int more = 0; more < 2 && random.chance(nesting == 0 ? 45 : 15); more++) {
            from = joined(from, source(more == 0 ? "b;b;b;b;b;b;c;e" : "c;c;c;c;c;e", List.of()), outer);
        }
        return from;
    }

    private From joined(From left, From right, List<Field> outer) {
        List<Field> both =
                Stream.concat(left.fields.stream(), right.fields.stream()).toList();
        String kind =
                random.pick("JOIN;JOIN;JOIN;LEFT JOIN;LEFT JOIN;LEFT JOIN;RIGHT JOIN;FULL JOIN;SEMI JOIN;ANTI JOIN");
        String on = link(left.fields, right.fields);
        if (right.unique.size() == 1 && left.unique.size() == 1 && random.chance(10)) {
            // The key on the right is unique, so just one row is the nearest.
            String nearest = random.field(Domain.INTEGER, left.fields)
                    + random.pick(" >= ; > ; <= ; < ")
                    + right.unique.getFirst();
            String equal = random.pick(";%s = %s AND ")
                    .formatted(
                            left.fields.getLast().sql(), right.fields.getLast().sql());
            return new From(
                    left.sql + random.pick(" ASOF JOIN ; ASOF LEFT JOIN ") + right.sql + " ON " + equal + nearest,
                    both,
                    left.unique);
        }
        if (random.chance(50)) {
            List<Field> used = random.pick(List.of(left.fields, right.fields, both));
            // DuckDB has no subqueries in the conditions of outer joins.
            on += (random.chance(85) ? " AND " : " OR ")
                    + (kind.equals("JOIN") && outer.isEmpty()
                            ? term(Domain.BOOLEAN, used, 2)
                            : random.of(Domain.BOOLEAN, used, 2, (type, fields) -> random.field(type, fields)));
        }
        String sql = left.sql + " " + kind + " " + right.sql + " ON " + on;
        if (kind.matches("(SEMI|ANTI).*")) {
            return new From(sql, left.fields, left.unique);
        }
        boolean known = !left.unique.isEmpty() && !right.unique.isEmpty();
        return new From(
                sql,
                both,
                known
                        ? Stream.concat(left.unique.stream(), right.unique.stream())
                                .toList()
                        : List.of());
    }

    private From source(String tables, List<Field> outer) {
        if (nesting < 2 && random.chance(18)) {
            List<Domain> types = types(3);
            return aliased("(" + query(types, random.chance(30) ? outer : List.of()) + ")", types);
        }
        return table(random.pick(tables));
    }

    private From table(String name) {
        String alias = name + aliases++;
        return new From(
                name + " " + alias,
                COLUMNS.stream()
                        .map(column -> new Field(alias + "." + column.sql(), column.type()))
                        .toList(),
                List.of(alias + ".id"));
    }

    private From aliased(String sql, List<Domain> types) {
        String alias = "q" + aliases++;
        return new From(
                sql + " " + alias,
                IntStream.range(0, types.size())
                        .mapToObj(k -> new Field(alias + ".v" + k, types.get(k)))
                        .toList(),
                List.of());
    }

    private String term(Domain type, List<Field> fields, int depth) {
        return random.of(type, fields, depth, this::subquery);
    }

    private String subquery(Domain type, List<Field> fields) {
        if (nesting >= 2) {
            return random.field(type, fields);
        }
        // An aggregate cannot be handed into a subquery.
        List<Field> outer =
                fields.stream().filter(field -> !field.sql().contains("(")).toList();
        List<Field> visible = random.chance(65) ? outer : List.of();
        if (type == Domain.BOOLEAN && random.chance(85)) {
            Field value = random.pick(fields);
            String test = random.pick("EXISTS;NOT EXISTS;@ IN;@ IN;@ NOT IN;@ NOT IN;@ > ALL;@ <= ANY");
            return "(" + test.replace("@", value.sql()) + " (" + query(List.of(value.type()), visible) + "))";
        }
        nesting++;
        From from = from(visible);
        String rest = " FROM " + from.sql + where(from.fields, visible);
        String sql = random.chance(75)
                ? random.aggregate(type, from.fields, true, (own, _) -> random.field(own, from.fields)) + rest
                : random.field(type, from.fields) + rest + " ORDER BY 1" + random.pick("; DESC") + " LIMIT 1";
        nesting--;
        return "(SELECT " + sql + ")";
    }

    private List<Domain> types(int count) {
        return Stream.generate(random::type).limit(count).toList();
    }

    private static String join(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(", "));
    }
}
