package furrow.app.chart;

import furrow.app.work.Activities;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Completes a chart's state, after a look at the rows where that takes one. It belongs to the window's thread. */
final class Guesses {
    private final Session session;
    private final Activities activities;
    private final Runnable found;
    private @Nullable Table subject;
    private @Nullable String grouping;

    /** {@code found} is called when a state that had to wait can be completed. */
    Guesses(Session session, Activities activities, Runnable found) {
        this.session = session;
        this.activities = activities;
        this.found = found;
    }

    /** Nothing while the rows are looked at. Their table must be alive. */
    Optional<ChartState> complete(Choices choices, ChartState wanted) {
        if (!choices.needsGrouping(wanted)) {
            return Optional.of(choices.complete(wanted));
        }
        if (!choices.table().equals(subject)) {
            look(choices);
        }
        return Optional.ofNullable(grouping)
                .map(column ->
                        new Choices(choices.table(), choices.pivot(), choices.focused(), column).complete(wanted));
    }

    private void look(Choices choices) {
        subject = choices.table();
        grouping = null;
        Snapshot held = new Snapshot(choices.table());
        Consumer<String> done = column -> {
            if (choices.table().equals(subject)) {
                grouping = column;
                found.run();
            }
        };
        activities.start(
                "Look for series",
                monitor -> {
                    try (held) {
                        return session.compute(monitor, choices::findGrouping);
                    }
                },
                done,
                // If the rows cannot be read, the plot will say so.
                _ -> done.accept(""));
    }
}
