package furrow.engine.remote;

import furrow.engine.column.DataType;
import furrow.engine.database.Product;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.JoinType;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.SortField;
import org.jooq.impl.DSL;

/** A query that is being put together: expressions over the rows of a source that pass a test, perhaps in an order. */
public record Relation(List<Sql> columns, org.jooq.Table<?> source, Condition where, List<Ordering> order) {
    /** One key of an order. */
    public record Ordering(Sql key, boolean descending, boolean missingFirst) {
        SortField<?> field() {
            SortField<?> field = descending ? key.field().desc() : key.field().asc();
            return missingFirst ? field.nullsFirst() : field.nullsLast();
        }
    }

    /** The keys that order an expression as Furrow does: NaN comes between the values and the missing ones. */
    public static List<Ordering> ordering(Sql key, boolean descending, boolean missingFirst, Product product) {
        Ordering values = new Ordering(key.withoutNaN(product).byCodePoint(product), descending, missingFirst);
        return key.type().isDouble() ? List.of(values, new Ordering(key, false, missingFirst)) : List.of(values);
    }

    /** A {@link Sql#clause} for a window or an aggregate, which is empty if the order is. */
    public static Sql orderBy(List<Ordering> keys) {
        List<Sql> terms = keys.stream()
                .map(by -> Sql.clause(
                        "{0}" + (by.descending ? " desc" : "") + " nulls " + (by.missingFirst ? "first" : "last"),
                        by.key))
                .toList();
        return Sql.clause(keys.isEmpty() ? "" : "order by {0}", Sql.listed(terms));
    }

    /** The rows of all, in no order. They have the same types. */
    public static Relation union(List<Relation> parts) {
        List<Relation> plain = parts.stream()
                .map(part -> part.unordered()
                        .project(part.columns.stream()
                                .map(own -> Sql.of(own.type(), "{0}", own))
                                .toList()))
                .toList();
        Select<Record> all =
                plain.stream().map(Relation::select).reduce(Select::unionAll).orElseThrow();
        return over(all, "t", plain.getFirst().columns, List.of());
    }

    /** Whether there is a row. */
    public Sql exists() {
        return new Sql(
                DSL.field("(exists ({0}))", DSL.selectOne().from(source).where(where)), DataType.LOGICAL, Quirk.NONE);
    }

    /** The first column of the only row. */
    public Sql value() {
        Sql first = Sql.of(columns.getFirst().type(), "{0}", columns.getFirst());
        return new Sql(
                DSL.field("({0})", DSL.select(first.field()).from(source).where(where)), first.type(), Quirk.NONE);
    }

    public Relation unordered() {
        return new Relation(columns, source, where, List.of());
    }

    public Relation filter(Sql test) {
        return new Relation(
                columns,
                source,
                where.and(DSL.condition("{0}", Sql.of(test.type(), "{0}", test).field())),
                order);
    }

    /** As a stable sort would, it leaves ties in their order so far. */
    public Relation sort(List<Ordering> keys) {
        return new Relation(
                columns,
                source,
                where,
                Stream.concat(keys.stream(), order.stream()).toList());
    }

    public Relation project(List<Sql> expressions) {
        return new Relation(expressions, source, where, order);
    }

    /** The keys and then the aggregates. */
    public Relation group(List<Sql> keys, List<Sql> aggregates, boolean evenIfEmpty) {
        List<Sql> all = Stream.concat(keys.stream(), aggregates.stream()).toList();
        var rows = DSL.select(named(all)).from(source).where(where);
        // By position, since a server does not see that two parameters are the same.
        var grouped = keys.isEmpty()
                ? rows
                : rows.groupBy(IntStream.rangeClosed(1, keys.size())
                        .mapToObj(k -> DSL.field("" + k))
                        .toList());
        return over(
                evenIfEmpty || !keys.isEmpty()
                        ? grouped
                        : grouped.having(DSL.count().gt(DSL.inline(0))),
                "t",
                all,
                List.of());
    }

    public Relation limit(long skipped, long rows) {
        if (rows == 0) {
            return new Relation(columns, source, DSL.falseCondition(), List.of());
        }
        var sorted = DSL.select(named(withOrder()))
                .from(source)
                .where(where)
                .orderBy(sortFields())
                .getQuery();
        if (skipped > 0) {
            sorted.addOffset(DSL.inline(skipped));
        }
        if (rows < Long.MAX_VALUE) {
            sorted.addLimit(DSL.inline(rows));
        }
        return over(sorted, "t", columns, order);
    }

    /** The same rows under a name of their own, to be one side of a join, or for a further step to refer to. */
    public Relation side(String name) {
        return over(DSL.select(named(withOrder())).from(source).where(where), name, columns, order);
    }

    /** Joins two {@link #side}s, in the order of i and then of this. It has the columns of this and then those of i. */
    public Relation lookUp(Relation i, List<Sql> tests, boolean keepsI, boolean keepsOwn) {
        Condition on = DSL.and(
                tests.stream().map(test -> DSL.condition("{0}", test.field())).toList());
        JoinType kind = keepsOwn
                ? (keepsI ? JoinType.FULL_OUTER_JOIN : JoinType.RIGHT_OUTER_JOIN)
                : (keepsI ? JoinType.LEFT_OUTER_JOIN : JoinType.JOIN);
        return new Relation(
                Stream.concat(columns.stream(), i.columns.stream()).toList(),
                i.source.join(source, kind).on(tests.isEmpty() ? DSL.trueCondition() : on),
                DSL.noCondition(),
                i.order.isEmpty()
                        ? List.of()
                        : Stream.concat(i.order.stream(), order.stream()).toList());
    }

    Select<Record> select() {
        return DSL.select(named(columns)).from(source).where(where).orderBy(sortFields());
    }

    private List<SortField<?>> sortFields() {
        return order.stream().<SortField<?>>map(Ordering::field).toList();
    }

    private List<Sql> withOrder() {
        return Stream.concat(columns.stream(), order.stream().map(Ordering::key))
                .toList();
    }

    private static List<Field<?>> named(List<Sql> expressions) {
        return IntStream.range(0, expressions.size())
                .<Field<?>>mapToObj(k -> expressions.get(k).field().as("c" + k))
                .toList();
    }

    private static Relation over(Select<?> inner, String name, List<Sql> columns, List<Ordering> order) {
        BiFunction<Integer, Sql, Sql> outer =
                (k, own) -> new Sql(DSL.field(DSL.name(name, "c" + k)), own.type(), own.quirk());
        return new Relation(
                IntStream.range(0, columns.size())
                        .mapToObj(k -> outer.apply(k, columns.get(k)))
                        .toList(),
                inner.asTable(name),
                DSL.noCondition(),
                IntStream.range(0, order.size())
                        .mapToObj(k -> new Ordering(
                                outer.apply(columns.size() + k, order.get(k).key),
                                order.get(k).descending,
                                order.get(k).missingFirst))
                        .toList());
    }
}
