package furrow.app.profiler;

import furrow.app.text.ChromeTrace;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.app.work.Notices;
import furrow.engine.error.FurrowException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The run that the profiler shows: the newest, until the user picks an earlier one. */
public final class ProfilerModel {
    private final Activities activities;
    private final ObservableList<Activity> runs = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<Activity>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Activity>> baseline = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty showsTimeline = new SimpleBooleanProperty();

    private long quietCalls;

    public ProfilerModel(Activities activities) {
        this.activities = activities;
        activities
                .recent()
                .subscribe(() -> chosen.set(activities.recent().stream().findFirst()));
    }

    /** The calls of the chosen run as they stand now. */
    public Optional<Call> calls() {
        return chosen.get().map(run -> Call.of(run, baseline.get().filter(earlier -> !earlier.equals(run))));
    }

    public ObjectProperty<Optional<Activity>> chosen() {
        return chosen;
    }

    public BooleanProperty showsTimeline() {
        return showsTimeline;
    }

    /** Makes the chosen run the one that all others are compared with; if it is already, ends the comparison. */
    public void toggleBaseline() {
        baseline.set(baseline.get().equals(chosen.get()) ? Optional.empty() : chosen.get());
    }

    /** Writes the chosen run as a Chrome trace. */
    public void export(Path file, Notices notices) {
        chosen.get()
                .ifPresent(run -> activities.quietly(() -> {
                    try {
                        ChromeTrace.write(run.monitor(), file);
                        activities.window().execute(() -> notices.tell("Wrote " + Visible.of(file.toString())));
                    } catch (FurrowException failure) {
                        activities.window().execute(() -> notices.report(failure));
                    }
                }));
    }

    /** The recent runs, and then the sums of quiet work, as of now. */
    ObservableList<Activity> runs() {
        List<Activity> now = Stream.concat(activities.recent().stream(), activities.standing().stream())
                .toList();
        if (!now.equals(runs)) {
            runs.setAll(now);
        }
        return runs;
    }

    /** Whether quiet work, such as fetching cells, was done since the last time that this was asked. */
    boolean wasScrolled() {
        long before = quietCalls;
        quietCalls = activities.standing().stream()
                .mapToLong(work -> work.monitor().profile().calls())
                .sum();
        return quietCalls != before;
    }

    Activities activities() {
        return activities;
    }

    ReadOnlyObjectProperty<Optional<Activity>> baseline() {
        return baseline;
    }
}
