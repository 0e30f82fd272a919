package furrow.engine.remote;

import furrow.engine.database.Product;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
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

    public Relation limit(long rows) {
        if (rows == 0) {
            return new Relation(columns, source, DSL.falseCondition(), List.of());
        }
        return over(
                DSL.select(named(withOrder()))
                        .from(source)
                        .where(where)
                        .orderBy(sortFields())
                        .limit(DSL.inline(rows)),
                "t",
                columns,
                order);
    }

    /** The same rows under a name of their own, to be one side of a join. */
    public Relation side(String name) {
        return over(DSL.select(named(withOrder())).from(source).where(where), name, columns, order);
    }

    /** Joins two {@link #side}s, in the order of i and then of this. It has the columns of this and then those of i. */
    public Relation lookUp(Relation i, List<Sql> tests, boolean keepUnmatched) {
        Condition on = DSL.and(
                tests.stream().map(test -> DSL.condition("{0}", test.field())).toList());
        return new Relation(
                Stream.concat(columns.stream(), i.columns.stream()).toList(),
                keepUnmatched
                        ? i.source.leftJoin(source).on(on)
                        : i.source.join(source).on(on),
                DSL.noCondition(),
                i.order.isEmpty()
                        ? List.of()
                        : Stream.concat(i.order.stream(), order.stream()).toList());
    }

    Select<?> select() {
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
