package furrow.engine.plan;

import furrow.engine.function.Builtin;
import furrow.engine.function.Pairing;
import furrow.engine.table.Table;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Leaves out the sorting, a merge's too, that cannot show in the result because the rows are only summed up. */
final class DropOrder implements Rules.Rule {
    @Override
    public Plan apply(Plan plan, Consumer<String> notes) {
        return rewrite(plan, true, notes);
    }

    private static Plan rewrite(Plan plan, boolean owed, Consumer<String> notes) {
        return switch (plan) {
            case Plan.Sort sort
            when !owed -> {
                notes.accept("`" + sort.place().summary() + "` cannot show, and is left out");
                yield rewrite(sort.input(), false, notes);
            }
            case Plan.Sort sort -> sort.over(rewrite(sort.input(), canTie(sort), notes));
            case Plan.Join join
            when !owed -> {
                if (join.pairing().order() == Pairing.Order.BY_KEY) {
                    notes.accept("a merge's rows need no sorting");
                }
                yield join.inAnyOrder().mapInputs(input -> rewrite(input, false, notes));
            }
            case Plan.Aggregate groups ->
                groups.over(rewrite(
                        groups.input(),
                        mindsOrder(groups)
                                || (owed && !groups.sorted() && !groups.keys().isEmpty()),
                        notes));
            case Plan.Limit _, Plan.Contenders _, Plan.Window _ -> plan.mapInputs(input -> rewrite(input, true, notes));
            default -> plan.mapInputs(input -> rewrite(input, owed, notes));
        };
    }

    private static boolean mindsOrder(Plan.Aggregate groups) {
        return groups.values().stream()
                .flatMap(Formula::parts)
                .anyMatch(part ->
                        part instanceof Formula.Call call && call.function().reach() == Builtin.Reach.TABLE);
    }

    /** Groups that are sorted by all their keys have just one order. */
    private static boolean canTie(Plan.Sort sort) {
        Plan rows = sort.input();
        while (rows instanceof Plan.Filter filter) {
            rows = filter.input();
        }
        return !(rows instanceof Plan.Aggregate groups)
                || mayInheritKey(groups)
                || !IntStream.range(0, groups.keys().size())
                        .allMatch(key -> !groups.keys().get(key).type().isDouble()
                                && sort.keys().stream()
                                        .anyMatch(by -> by.value() instanceof Formula.Reference column
                                                && column.position() == key));
    }

    /** Groups made by the key of their rows are keyed too, which they would not be if the rows came in any order. */
    private static boolean mayInheritKey(Plan.Aggregate groups) {
        Table rows = groups.input().schema();
        return !groups.sorted()
                && groups.keys().stream()
                        .allMatch(key -> key instanceof Formula.Reference column
                                && rows.key().contains(rows.names().get(column.position())));
    }
}
