package furrow.engine.sql.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Choices;
import furrow.engine.function.Comparison;
import furrow.engine.function.Distinct;
import furrow.engine.group.Groups;
import furrow.engine.kernel.RowSet;
import furrow.engine.plan.Formula;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One call of an aggregate: its arguments, and which rows count in which order.
 *
 * @param filter never NULL
 */
record Summing(Arguments arguments, Formula filter, boolean distinct, boolean ignoresNulls, List<Key> order) {
    /** For each row, whether no earlier one of its group has the same values. */
    private static final Builtin FIRST_OF_EQUAL = Builtin.unlisted("DISTINCT", Reach.GROUP, (builder, in) -> {
        List<Vector> values = Alignment.align(builder, in, false);
        Groups own = values.getFirst().groups();
        Groups equal = Distinct.groups(builder, values);
        Vector first = Vector.of(equal.spread(builder.job(), equal.firstRows(builder.job())), own);
        return Comparison.compare(builder, "==", first, Vector.of(new SequenceColumn(0, own.rows()), own));
    });

    /** Takes the values, which to keep, and for each key its value, whether it descends and whether NULL comes first. */
    private static final Builtin IN_ORDER = Builtin.unlisted("ORDER BY", Reach.TABLE, Summing::arrange);

    private static final Builtin PAIRED = Builtin.unlisted(
            "PAIRED",
            Reach.ROW,
            (builder, in) -> Totals.isComplete(in.getLast())
                    ? Alignment.align(builder, in, false).getFirst()
                    : Choices.choose(
                            builder.quietly(),
                            Conditions.isNull(builder.quietly(), in.getLast()),
                            Vector.missing(in.getFirst().type()),
                            in.getFirst()));

    /** One of the values to order by. */
    record Key(Formula value, boolean descending, boolean nullsFirst) {}

    static Formula firstOfEqual(Site site, List<Formula> values, Formula filter) {
        List<Formula> keys = Stream.concat(values.stream(), Stream.of(filter).filter(test -> !Site.is(test, 1)))
                .toList();
        return Conditions.and(site, site.declare(FIRST_OF_EQUAL, DataType.LOGICAL, keys), filter);
    }

    /** A value, but NULL wherever another is. */
    static Formula pairedWith(Site site, Formula value, Formula other) {
        return site.call(PAIRED, value, other);
    }

    Site site() {
        return arguments.site();
    }

    /** Whether a row counts. */
    Formula kept() {
        return distinct ? firstOfEqual(site(), arguments.values(), filter) : filter;
    }

    /** A value, but NULL in the rows that do not count. */
    Formula masked(Formula value) {
        return site().onlyWhere(kept(), value);
    }

    Formula value(int index) {
        return masked(arguments.get(index));
    }

    Formula doubles(int index) {
        return masked(arguments.doubles(index));
    }

    /** The values of the rows that count, in the order of the keys and else in that of the rows. */
    Formula inOrder(Formula value, List<Key> keys, boolean skipsNulls) {
        Site site = site();
        Formula kept = Conditions.and(site, kept(), skipsNulls ? Conditions.isPresent(site, value) : site.of(true));
        // Fixed values stand for all rows, so none can be left out.
        boolean fixed = Stream.of(value, kept).allMatch(Formula.Fixed.class::isInstance);
        List<Formula> all =
                new ArrayList<>(fixed ? List.of(site.onlyWhere(kept, value), site.of(true)) : List.of(value, kept));
        keys.forEach(key -> all.addAll(List.of(key.value, site.of(key.descending), site.of(key.nullsFirst))));
        return site.declare(IN_ORDER, value.type(), all);
    }

    private static Vector arrange(Builder builder, List<Vector> in) {
        Job job = builder.job();
        boolean keepsAll = in.get(1).expression() instanceof Constant kept && kept.bits() != 0;
        if (keepsAll && (in.size() == 2 || in.stream().allMatch(value -> value.expression() instanceof Constant))) {
            return in.getFirst();
        }
        List<Vector> all = Alignment.align(builder, in, false);
        Groups groups = all.getFirst().groups();
        Column rows = keepsAll ? new SequenceColumn(0, groups.rows()) : RowSet.where(job, builder.lazy(all.get(1)));
        List<SortKey> keys = new ArrayList<>();
        for (int at = 2; at < in.size(); at += 3) {
            keys.add(new SortKey(
                    GatheredColumn.of(builder.column(all.get(at)), rows),
                    builder.scalar(in.get(at + 1)).bits() != 0,
                    builder.scalar(in.get(at + 2)).bits() == 0,
                    true));
        }
        Column arranged = keys.isEmpty() ? rows : GatheredColumn.of(rows, Sort.order(job, keys));
        return Subset.ofRows(job, groups, arranged).of(builder, all.getFirst());
    }
}
