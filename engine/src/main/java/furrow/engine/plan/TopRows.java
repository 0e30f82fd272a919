package furrow.engine.plan;

import java.util.List;
import java.util.function.Consumer;

/** Where only the first rows of a sort are used, drops before it those that cannot be among them. */
final class TopRows implements Rules.Rule {
    @Override
    public Plan apply(Plan plan, Consumer<String> notes) {
        Plan node = plan.mapInputs(input -> apply(input, notes));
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
        if (!(plan instanceof Plan.Sort sort && sort.keys().getFirst().value() instanceof Formula.Reference first)
                || sort.keys().getFirst().missingFirst()) {
            return plan;
        }
        notes.accept("only rows that can be among the first " + rows + " are sorted");
        return sort.over(new Plan.Contenders(
                sort.input(), first.position(), sort.keys().getFirst().descending(), rows, groups, sort.place()));
    }
}
