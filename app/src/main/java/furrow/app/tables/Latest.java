package furrow.app.tables;

import furrow.app.grid.Sheet;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Snapshot;
import furrow.engine.task.Monitor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads from sheets in the background, one thing at a time, for a view that only wants the answer to its last question. */
final class Latest {
    private final Activities activities;
    private final Notices notices;
    private @Nullable Monitor running;
    private @Nullable Runnable next;

    Latest(Activities activities, Notices notices) {
        this.activities = activities;
        this.notices = notices;
    }

    /** The sheet must stay open until the next call of this or of {@link #cancel}. */
    <T> void ask(Sheet sheet, BiFunction<Snapshot, Monitor, T> read, Consumer<T> done) {
        cancel();
        next = () -> start(sheet.borrow(), read, done);
        if (running == null) {
            startNext();
        }
    }

    void cancel() {
        next = null;
        if (running != null) {
            running.cancel();
        }
    }

    private void startNext() {
        Runnable start = next;
        running = null;
        next = null;
        if (start != null) {
            start.run();
        }
    }

    private <T> void start(Snapshot snapshot, BiFunction<Snapshot, Monitor, T> read, Consumer<T> done) {
        Monitor monitor = new Monitor("read");
        running = monitor;
        activities.quietly(() -> {
            Runnable outcome;
            try (snapshot) {
                T answer = read.apply(snapshot, monitor);
                outcome = () -> done.accept(answer);
            } catch (RuntimeException | Error failure) {
                outcome = () -> notices.report(failure);
            }
            Runnable report = outcome;
            activities.window().execute(() -> {
                if (!monitor.isCancelled()) {
                    report.run();
                }
                startNext();
            });
        });
    }
}
