package furrow.app.profiler;

import furrow.app.work.Activities;
import furrow.app.work.Activity;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The run that the profiler shows: the newest, until the user picks an earlier one. */
public final class ProfilerModel {
    private final Activities activities;
    private final ObjectProperty<Optional<Activity>> chosen = new SimpleObjectProperty<>(Optional.empty());

    public ProfilerModel(Activities activities) {
        this.activities = activities;
        activities
                .recent()
                .subscribe(() -> chosen.set(activities.recent().stream().findFirst()));
    }

    /** The calls of the chosen run as they stand now. */
    public Optional<Call> calls() {
        return chosen.get().map(Call::of);
    }

    Activities activities() {
        return activities;
    }

    ObjectProperty<Optional<Activity>> chosen() {
        return chosen;
    }
}
