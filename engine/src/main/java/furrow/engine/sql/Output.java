package furrow.engine.sql;

import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.syntax.Place;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The end of a query. Its items are computed last, so that a limit spares the rows which it drops.
 *
 * @param items formulas on the rows, as are the keys of the order
 */
record Output(Plan rows, List<Formula> items, List<Plan.Sort.Key> order, Place place) {
    Output distinct() {
        List<Formula> keys =
                items.stream().filter(item -> !(item instanceof Formula.Fixed)).toList();
        Plan groups = Plans.aggregate(rows, keys, List.of(), place);
        boolean ordersByOthers = order.stream()
                .anyMatch(key -> computedAt(key.value(), keys, WindowBinder.FIRST)
                        .columns()
                        .anyMatch(column -> column < WindowBinder.FIRST));
        return keys.isEmpty() || ordersByOthers ? firstOfEach(keys) : over(groups, keys, 0);
    }

    /** The first row in the order, of each set of those with equal keys. */
    Output firstOfEach(List<Formula> keys) {
        return new Output(Plans.leading(rows, keys, order, 0, 1, place), items, order, place);
    }

    Plan finish(List<String> names, long skipped, long count) {
        List<Formula> computed = order.stream()
                .map(Plan.Sort.Key::value)
                .filter(key -> !(key instanceof Formula.Reference || key instanceof Formula.Fixed))
                .toList();
        Output ready = computed.isEmpty()
                ? this
                : over(
                        Plans.extend(rows, computed, place),
                        computed,
                        rows.schema().width());
        List<Plan.Sort.Key> keys = ready.order.stream()
                .filter(key -> !(key.value() instanceof Formula.Fixed))
                .toList();
        Plan plan = keys.isEmpty()
                ? ready.rows
                : new Plan.Sort(ready.rows, keys, keys.getFirst().value().place());
        if (skipped > 0 || count < Long.MAX_VALUE) {
            plan = new Plan.Limit(plan, skipped, count, List.of());
        }
        return (plan instanceof Plan.Filter || plan instanceof Plan.Limit) && ready.showsAll(plan, names)
                ? plan
                : QueryBinder.project(plan, names, ready.items, place);
    }

    /** Whether the items are just a plan's columns under their own names, of which there may be thousands. */
    private boolean showsAll(Plan plan, List<String> names) {
        return plan.schema().names().equals(Names.distinct(names))
                && IntStream.range(0, items.size())
                        .allMatch(k -> items.get(k) instanceof Formula.Reference column && column.position() == k);
    }

    /** The same on other rows, which have some values as their columns from a position on. */
    private Output over(Plan other, List<Formula> values, int first) {
        return new Output(
                other,
                items.stream().map(item -> computedAt(item, values, first)).toList(),
                order.stream()
                        .map(key -> key.by(computedAt(key.value(), values, first)))
                        .toList(),
                place);
    }

    private static Formula computedAt(Formula formula, List<Formula> values, int first) {
        return formula.map(part -> IntStream.range(0, values.size())
                .filter(k -> values.get(k).sameAs(part))
                .mapToObj(k -> new Formula.Reference(first + k, part.type(), part.place()))
                .findFirst()
                .orElse(null));
    }
}
