package furrow.app.steps;

import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets the changes to the variables happen one at a time, in the order in which they were asked for. */
final class Turns {
    private final Activities activities;
    private final BooleanSupplier barred;
    private final Runnable idle;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private @Nullable Activity running;
    private boolean givesWay;
    private boolean busy;

    /** {@code idle} runs whenever the last change has ended, and may start work. */
    Turns(Activities activities, BooleanSupplier barred, Runnable idle) {
        this.activities = activities;
        this.barred = barred;
        this.idle = idle;
    }

    /** Runs a change now, or after those before it. Its turn lasts until any work that it {@link #start}s has delivered. */
    void take(Runnable change, Consumer<Throwable> refused) {
        waiting.add(activities.inPresentCause(() -> {
            if (barred.getAsBoolean()) {
                refused.accept(FurrowException.value("the tables are still being made. Esc stops that."));
            } else {
                change.run();
            }
        }));
        if (running != null && givesWay) {
            running.monitor().cancel();
        }
        poke();
    }

    /** Does what is to be done, unless a change is under way. */
    void poke() {
        if (!busy) {
            next();
        }
    }

    <T> Activity start(String title, Function<Monitor, T> work, Consumer<T> done, Consumer<Throwable> failed) {
        givesWay = false;
        running = activities.start(
                title, work, result -> end(() -> done.accept(result)), failure -> end(() -> failed.accept(failure)));
        return running;
    }

    /** Lets the running work be cancelled by the next change. */
    void giveWay() {
        givesWay = true;
    }

    boolean isBusy() {
        return busy;
    }

    boolean isAnyWaiting() {
        return !waiting.isEmpty();
    }

    private void end(Runnable receiver) {
        running = null;
        waiting.addFirst(receiver);
        next();
    }

    private void next() {
        busy = true;
        try {
            while (running == null && !waiting.isEmpty()) {
                waiting.remove().run();
            }
            if (running == null && !barred.getAsBoolean()) {
                idle.run();
            }
        } finally {
            busy = running != null;
        }
    }
}
