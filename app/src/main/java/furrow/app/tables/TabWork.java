package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import furrow.app.grid.Sheet;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.engine.task.Monitor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A tab's work in the background. Only the newest counts: what earlier work still delivers is dropped. */
final class TabWork {
    private final Activities activities;
    private @Nullable Activity pending;
    private int generation;

    TabWork(Activities activities) {
        this.activities = activities;
    }

    /** Cancels the work, and gives the ticket of what follows. */
    int supersede() {
        if (pending != null) {
            pending.monitor().cancel();
        }
        return ++generation;
    }

    /** Starts the work of a ticket. Its outcome comes with a sheet, which {@code done} takes over. */
    <T> void start(
            int ticket,
            String title,
            Function<Monitor, T> work,
            Function<T, Sheet> sheetOf,
            Consumer<T> done,
            Consumer<Throwable> failed) {
        pending = activities.start(
                title,
                work,
                outcome -> deliver(ticket, sheetOf.apply(outcome), () -> done.accept(outcome)),
                failure -> {
                    if (ticket == generation) {
                        failed.accept(failure);
                    }
                });
    }

    void deliver(int ticket, Sheet sheet, Runnable take) {
        if (ticket == generation) {
            take.run();
        } else {
            sheet.close();
        }
    }

    /** How long the newest work took. */
    long nanos() {
        return requireNonNull(pending).nanos();
    }
}
