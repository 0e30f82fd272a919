package furrow.engine.plan;

import java.util.List;
import java.util.function.Consumer;

/** Rewrites a plan into one that gives the same table sooner. */
public final class Rules {
    private static final List<Rule> ALL = List.of(new PushFilters(), new TopRows(), new DropOrder());

    private Rules() {}

    /** One way of rewriting a plan. */
    interface Rule {
        /** {@code notes} hears of each change, in words for the profile. A rule that says nothing has changed nothing. */
        Plan apply(Plan plan, Consumer<String> notes);
    }

    public static Plan apply(Plan written, Consumer<String> notes) {
        Plan plan = written;
        for (Rule rule : ALL) {
            plan = rule.apply(plan, notes);
        }
        return plan;
    }
}
