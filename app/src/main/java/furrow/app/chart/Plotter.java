package furrow.app.chart;

import furrow.app.text.Failures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Makes the plot for the latest request, one at a time, in the background. It belongs to the window's thread. */
final class Plotter {
    /** Up to so many rows, a plot comes about as quickly as the next frame. */
    private static final int FEW_ROWS = 20_000;

    /** A zoom this far from the plot that is shown does not wait for the gesture to end. */
    private static final int FAR_STRETCH = 5;

    private final Session session;
    private final Activities activities;
    private final Predicate<Table> isAlive;
    private final ObjectProperty<Optional<Plot>> plot = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty message = new SimpleStringProperty("");
    private final PauseTransition pause = new PauseTransition(Duration.millis(100));
    private Optional<Request> wanted = Optional.empty();
    private @Nullable Activity running;
    private boolean superseded;

    /** {@code isAlive} tells whether a table can still be read. */
    Plotter(Session session, Activities activities, Predicate<Table> isAlive) {
        this.session = session;
        this.activities = activities;
        this.isAlive = isAlive;
        pause.setOnFinished(_ -> start());
    }

    ReadOnlyObjectProperty<Optional<Plot>> plot() {
        return plot;
    }

    /** Why there is no plot. */
    StringProperty message() {
        return message;
    }

    /** A plot of the same rows and columns stays until the new one is there. */
    void ask(Optional<Request> request) {
        boolean same = request.isPresent()
                && wanted.filter(request.get()::showsTheSameAs).isPresent();
        wanted = request;
        pause.stop();
        if (!same) {
            plot.set(Optional.empty());
            message.set("");
            if (running != null) {
                running.monitor().cancel();
                superseded = true;
            }
        }
        // Reading many rows would take the cores from the frames of a gesture, which shows the old plot stretched.
        if (same
                && request.get().table().rows() > FEW_ROWS
                && isWithinReach(request.get().state())) {
            pause.play();
        } else {
            start();
        }
    }

    private boolean isWithinReach(ChartState state) {
        double degree = plot.get()
                .map(shown -> Stretch.of(shown.content(0).x(), shown.state().zoomX(), state.zoomX())
                        .degree())
                .orElse(1.0);
        return plot.get().filter(shown -> !shown.isZoomedAs(state)).isPresent() && degree < FAR_STRETCH;
    }

    private void start() {
        wanted.filter(asked -> running == null && isAlive.test(asked.table())).ifPresent(asked -> {
            Snapshot held = new Snapshot(asked.table());
            running = activities.start(
                    Visible.of(asked.kind().label() + " of " + asked.state().x()),
                    monitor -> {
                        try (held) {
                            return session.compute(monitor, asked::plot);
                        }
                    },
                    made -> ended(asked, Optional.of(made), ""),
                    failure -> ended(asked, Optional.empty(), Failures.message(failure)));
        });
    }

    private void ended(Request asked, Optional<Plot> made, String problem) {
        running = null;
        boolean current = !superseded && wanted.equals(Optional.of(asked));
        superseded = false;
        if (current || (made.isPresent() && wanted.filter(asked::showsTheSameAs).isPresent())) {
            plot.set(made);
            message.set(
                    problem.isEmpty() ? "" : problem.substring(0, 1).toUpperCase(Locale.ROOT) + problem.substring(1));
        }
        if (!current) {
            ask(wanted);
        }
    }
}
