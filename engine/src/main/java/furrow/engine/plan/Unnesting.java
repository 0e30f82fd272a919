package furrow.engine.plan;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes of a subquery one plan that answers it for all the values of its parameters at once. Those are a table, the
 * domain, whose last column numbers its rows. The domain is joined in where the parameters are used, and from there
 * upward each row says by that number which answer it belongs to.
 */
public final class Unnesting {
    private final List<Formula.Outer> parameters;
    private final Plan domain;
    private final Place place;

    /**
     * A node's rows for all of the domain.
     *
     * @param columns the node's own
     * @param keys the domain's, with the number last; empty if the rows are the same for all of it
     */
    private record Lifted(Plan plan, List<Formula> columns, List<Formula> keys) {
        Formula number() {
            return keys.getLast();
        }

        Lifted over(Plan other) {
            return new Lifted(other, columns, keys);
        }
    }

    private Unnesting(List<Formula.Outer> parameters, Plan domain, Place place) {
        this.parameters = parameters;
        this.domain = domain;
        this.place = place;
    }

    /** The number of a row of the domain, and then the subquery's columns. The domain has a column for each parameter. */
    public static Plan of(Plan subquery, List<Formula.Outer> parameters, Plan domain, Place place) {
        Lifted rows = new Unnesting(parameters, domain, place).lift(subquery);
        return Plans.project(rows.plan, Plans.concat(List.of(rows.number()), rows.columns), place);
    }

    private Lifted lift(Plan plan) {
        if (!plan.isCorrelated()) {
            return besideDomain(plan, plan.schema().width(), null);
        }
        return switch (plan) {
            case Plan.Join join -> join(join);
            case Plan.Union union ->
                new Lifted(
                        new Plan.Union(union.inputs().stream()
                                .map(this::lift)
                                .map(rows -> inOrder(rows, rows.columns).plan)
                                .toList()),
                        Plans.columns(union, place),
                        keysAt(union.schema().width()));
            case Plan.Unary node -> unary(node, lift(node.input()));
            case Plan.Scan _, Plan.Remote _, Plan.Shared _ -> throw new IllegalStateException("it has no formula");
        };
    }

    private Lifted unary(Plan.Unary written, Lifted rows) {
        Plan node = written.mapFormulas(formula -> on(rows, formula));
        return switch (node) {
            case Plan.Filter filter ->
                rows.over(Plans.filter(rows.plan, filter.condition().split("&")));
            case Plan.Project project -> inOrder(rows, project.values());
            case Plan.Aggregate groups -> groups(groups, rows);
            case Plan.Limit limit ->
                rows.over(Plans.leading(
                        rows.plan, List.of(rows.number()), List.of(), limit.skipped(), limit.rows(), place));
            case Plan.Window window -> window(window, rows);
            default -> rows.over(((Plan.Unary) node).over(rows.plan));
        };
    }

    private Lifted window(Plan.Window window, Lifted rows) {
        Plan plan = Plan.Window.of(
                rows.plan,
                Plans.concat(List.of(rows.number()), window.partition()),
                window.order(),
                window.calls(),
                window.place());
        List<Formula> all = Plans.columns(plan, place);
        return new Lifted(
                plan,
                Plans.concat(
                        rows.columns, all.subList(all.size() - window.calls().size(), all.size())),
                rows.keys);
    }

    private Lifted groups(Plan.Aggregate groups, Lifted rows) {
        Plan each = Plans.aggregate(
                rows.plan, Plans.concat(List.of(rows.number()), groups.keys()), groups.values(), groups.place());
        int width = each.schema().width();
        if (!groups.keys().isEmpty()) {
            Lifted all = besideDomain(each, width, new Formula.Reference(0, DataType.INTEGER, place));
            return new Lifted(all.plan, all.columns.subList(1, width), all.keys);
        }
        // A row of the domain without any rows here still gets the aggregates of nothing.
        int before = domain.schema().width();
        List<Formula> found = shifted(Plans.columns(each, place), before);
        List<Formula> keys = keysAt(0);
        Plan all = Plans.join(domain, each, true, false, List.of(equal(keys.getLast(), found.getFirst())), place);
        Plan nothing = new Plan.Scan(Schemas.of(rows.plan.schema()));
        List<Formula> values = new ArrayList<>();
        for (Formula value : groups.values()) {
            values.add(Formula.of(
                    "fifelse",
                    value.type(),
                    place,
                    Formula.test("is.na", place, found.getFirst()),
                    Formula.Subquery.value(Plans.aggregate(nothing, List.of(), List.of(value), place), Map.of(), place),
                    found.get(values.size() + 1)));
        }
        return new Lifted(all, values, keys);
    }

    private Lifted join(Plan.Join join) {
        boolean full = join.pairing().keepsRight();
        boolean liftsRight = full || join.right().isCorrelated();
        Lifted right = liftsRight ? lift(join.right()) : asItIs(join.right());
        Lifted left =
                join.isFree() && liftsRight && !join.left().isCorrelated() ? asItIs(join.left()) : lift(join.left());
        if (!join.isFree()) {
            // A computed value must be missing where its side is.
            right = liftsRight ? inOrder(right, right.columns) : right;
            left = full ? inOrder(left, left.columns) : left;
        }
        int width = left.plan.schema().width();
        List<Formula> rightKeys = shifted(right.keys, width);
        Lifted both = new Lifted(
                join,
                Plans.concat(left.columns, shifted(right.columns, width)),
                left.keys.isEmpty() ? rightKeys : left.keys);
        List<Formula> conditions = new ArrayList<>();
        join.conditions().forEach(condition -> conditions.add(on(both, condition)));
        if (!left.keys.isEmpty() && liftsRight) {
            conditions.add(equal(left.number(), rightKeys.getLast()));
        }
        Plan pairs = Plans.join(left.plan, right.plan, join.pairing().keepsLeft(), full, conditions, join.place())
                .taking(join.matches());
        if (!full) {
            return both.over(pairs);
        }
        Formula number = Formula.of("fcoalesce", DataType.INTEGER, place, left.number(), rightKeys.getLast());
        Lifted all = besideDomain(pairs, 0, number);
        return new Lifted(all.plan, both.columns, all.keys);
    }

    /** Each row beside the row of the domain that has its number, or without a number, beside all. */
    private Lifted besideDomain(Plan plan, int ownColumns, @Nullable Formula number) {
        List<Formula> keys = keysAt(plan.schema().width());
        return new Lifted(
                Plans.join(
                        plan,
                        domain,
                        false,
                        false,
                        number == null ? List.of() : List.of(equal(number, keys.getLast())),
                        place),
                Plans.columns(plan, place).subList(0, ownColumns),
                keys);
    }

    private Lifted asItIs(Plan plan) {
        return new Lifted(plan, Plans.columns(plan, place), List.of());
    }

    /** Some values as the first columns, and the domain's after them. */
    private Lifted inOrder(Lifted rows, List<Formula> values) {
        Plan plan = Plans.project(rows.plan, Plans.concat(values, rows.keys), place);
        return new Lifted(plan, Plans.columns(plan, place).subList(0, values.size()), keysAt(values.size()));
    }

    private List<Formula> keysAt(int first) {
        return shifted(Plans.columns(domain, place), first);
    }

    private Formula on(Lifted rows, Formula formula) {
        return formula.map(part -> switch (part) {
            case Formula.Reference column -> rows.columns.get(column.position());
            case Formula.Outer outer -> rows.keys.get(parameters.indexOf(outer));
            default -> null;
        });
    }

    private Formula equal(Formula left, Formula right) {
        return Formula.test("==", place, left, right);
    }

    private static List<Formula> shifted(List<Formula> formulas, int by) {
        return formulas.stream().map(formula -> formula.shifted(by)).toList();
    }
}
