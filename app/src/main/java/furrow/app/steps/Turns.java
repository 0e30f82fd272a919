package furrow.app.steps;

import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.engine.task.Monitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets the changes to the variables happen one at a time, in the order in which they were asked for. */
final class Turns {
    private final Activities activities;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private @Nullable Activity running;
    private boolean busy;

    Turns(Activities activities) {
        this.activities = activities;
    }

    /** Runs a change now, or after those before it. Its turn lasts until any work that it {@link #start}s has delivered. */
    void take(Runnable change) {
        waiting.add(change);
        if (!busy) {
            next();
        }
    }

    <T> Activity start(String title, Function<Monitor, T> work, Consumer<T> done, Consumer<Throwable> failed) {
        running = activities.start(
                title, work, result -> end(() -> done.accept(result)), failure -> end(() -> failed.accept(failure)));
        return running;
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
        } finally {
            busy = running != null;
        }
    }
}
