package furrow.engine.plan;

import furrow.engine.column.DataType;
import furrow.engine.function.Pairing;
import furrow.engine.join.Join;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Vector;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts nodes together. */
public final class Plans {
    private Plans() {}

    /** A reference to each column. */
    public static List<Formula> columns(Plan plan, Place place) {
        Table schema = plan.schema();
        return IntStream.range(0, schema.width())
                .<Formula>mapToObj(
                        k -> new Formula.Reference(k, schema.column(k).type(), place))
                .toList();
    }

    public static Table schema(List<String> names, List<Formula> values) {
        return Schemas.of(names, values.stream().map(Formula::type).toList());
    }

    /** Columns without names. */
    public static Plan project(Plan rows, List<Formula> values, Place place) {
        return new Plan.Project(rows, values, schema(Collections.nCopies(values.size(), ""), values), place);
    }

    /** A plan's columns, and then some more. */
    public static Plan extend(Plan rows, List<Formula> more, Place place) {
        return more.isEmpty() ? rows : project(rows, concat(columns(rows, place), more), place);
    }

    /** SQL's groups, of which there is one even of no rows if there are no keys. */
    public static Plan aggregate(Plan rows, List<Formula> keys, List<Formula> values, Place place) {
        List<Formula> all = concat(keys, values);
        return new Plan.Aggregate(
                rows, keys, values, false, true, schema(Collections.nCopies(all.size(), ""), all), place);
    }

    /** The rows for which all conditions are true. Over a join that owes no order, they become its own. */
    public static Plan filter(Plan rows, List<Formula> conditions) {
        if (conditions.isEmpty()) {
            return rows;
        }
        return rows instanceof Plan.Join join && join.isFree()
                ? join.on(concat(join.conditions(), conditions))
                : new Plan.Filter(rows, Formula.joined("&", conditions));
    }

    /** The pairs of rows for which all conditions are true, with the columns of both sides. */
    public static Plan.Join join(
            Plan left, Plan right, boolean keepsLeft, boolean keepsRight, List<Formula> conditions, Place place) {
        Table both = Schemas.of(left.schema()).beside(Schemas.of(right.schema()));
        return new Plan.Join(
                left,
                right,
                Pairing.sideBySide(left.schema().names(), right.schema().names(), keepsLeft, keepsRight),
                conditions,
                Join.Matches.ALL,
                both,
                place);
    }

    /** The rows on the left that have a partner for which all conditions are true, in any order. */
    public static Plan.Join withPartner(Plan left, Plan right, List<Formula> conditions, Place place) {
        return new Plan.Join(
                left,
                right,
                Pairing.sideBySide(left.schema().names(), List.of(), false, false),
                conditions,
                Join.Matches.ANY,
                Schemas.of(left.schema()).keyedBy(List.of()),
                place);
    }

    /** Of each group, the rows that follow the skipped ones in some order. Their number in it is a further column. */
    public static Plan leading(
            Plan rows, List<Formula> groups, List<Plan.Sort.Key> order, long skipped, long count, Place place) {
        Plan numbered = Plan.Window.numbering(rows, groups, order, place);
        Formula number = new Formula.Reference(rows.schema().width(), DataType.INTEGER, place);
        Formula within =
                Formula.test("<=", place, number, new Formula.Fixed(Vector.of(Plan.Limit.end(skipped, count)), place));
        Formula after = Formula.test(">", place, number, new Formula.Fixed(Vector.of(skipped), place));
        return filter(numbered, skipped == 0 ? List.of(within) : List.of(within, after));
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
