package furrow.engine.plan;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Place;
import furrow.engine.window.WindowFunction;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Where only the first rows of a sort or of each partition are used, drops before it those that cannot be among them. */
final class TopRows implements Rules.Rule {
    private static final Set<WindowFunction> RANKS =
            Set.of(WindowFunction.ROW_NUMBER, WindowFunction.RANK, WindowFunction.DENSE_RANK);

    @Override
    public Plan apply(Plan plan, Consumer<String> notes) {
        Plan node = plan.mapInputs(input -> apply(input, notes));
        if (node instanceof Plan.Filter filter) {
            return filter.over(ranked(filter.input(), filter.condition().split("&"), notes));
        }
        if (!(node instanceof Plan.Limit limit)) {
            return node;
        }
        long rows = Plan.Limit.end(limit.skipped(), limit.rows());
        return rows > 0 && rows < Integer.MAX_VALUE
                ? limit.over(narrowed(limit.input(), (int) rows, limit.groups(), notes))
                : node;
    }

    private static Plan narrowed(Plan plan, int rows, List<Integer> groups, Consumer<String> notes) {
        if (plan instanceof Plan.Project project
                && groups.isEmpty()
                && project.values().stream().allMatch(Formula::isMovable)) {
            Plan input = narrowed(project.input(), rows, groups, notes);
            return project.over(input);
        }
        return plan instanceof Plan.Sort sort
                ? contenders(sort, sort.keys().getFirst(), rows, groups, sort.place(), notes)
                : plan;
    }

    /** A row's rank rests only on the rows before it, so those that are left keep theirs. */
    private static Plan ranked(Plan plan, List<Formula> conditions, Consumer<String> notes) {
        if (plan instanceof Plan.Filter filter) {
            return filter.over(ranked(filter.input(), conditions, notes));
        }
        if (!(plan instanceof Plan.Window window)
                || window.order().isEmpty()
                || window.input() instanceof Plan.Contenders
                || !window.partition().stream().allMatch(Formula.Reference.class::isInstance)
                || !window.calls().stream().allMatch(call -> RANKS.contains(call.function()))) {
            return plan;
        }
        long rows = conditions.stream()
                .mapToLong(condition -> lastRank(condition, window))
                .min()
                .orElseThrow();
        List<Integer> groups = window.partition().stream()
                .flatMapToInt(Formula::columns)
                .boxed()
                .toList();
        return rows > 0 && rows < Integer.MAX_VALUE
                ? contenders(window, window.order().getFirst(), (int) rows, groups, window.place(), notes)
                : plan;
    }

    /** The greatest row number or rank that a condition lets pass, as far as that is plain to see. */
    private static long lastRank(Formula condition, Plan.Window window) {
        int first = window.input().schema().width();
        if (condition instanceof Formula.Call call
                && call.function().name().matches("<=?|==")
                && call.arguments().getFirst() instanceof Formula.Reference rank
                && rank.position() >= first
                && call.arguments().getLast() instanceof Formula.Fixed fixed
                && fixed.type().equals(DataType.INTEGER)
                && fixed.value().constant() != null) {
            long last = requireNonNull(fixed.value().constant()).bits()
                    - (call.function().name().equals("<") ? 1 : 0);
            // A dense rank of 2 may come after any number of rows.
            return last == 1 || window.calls().get(rank.position() - first).function() != WindowFunction.DENSE_RANK
                    ? last
                    : Long.MAX_VALUE;
        }
        return Long.MAX_VALUE;
    }

    private static Plan contenders(
            Plan.Unary node, Plan.Sort.Key key, int rows, List<Integer> groups, Place place, Consumer<String> notes) {
        if (!(key.value() instanceof Formula.Reference first) || key.missingFirst()) {
            return node;
        }
        notes.accept("only rows that can be among the first " + rows + " are sorted");
        boolean nanFirst = key.nanGreatest() && key.descending() && first.type().isDouble();
        return node.over(
                new Plan.Contenders(node.input(), first.position(), key.descending(), nanFirst, rows, groups, place));
    }
}
