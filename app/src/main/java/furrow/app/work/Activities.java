package furrow.app.work;

import furrow.app.text.Failures;
import furrow.engine.task.Monitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Runs work off the window's thread, and keeps the lists of what is running and what ran lately. */
public final class Activities implements AutoCloseable {
    /** The title under which the profiler adds up all that the new lines of followed files cause. */
    public static final String FOLLOWING = "Following";

    private static final int KEPT = 50;

    /** Whether new lines are the cause of what is being done, and not the user. It passes on to all that this starts. */
    private static final ScopedValue<Boolean> BY_NEW_LINES = ScopedValue.newInstance();

    private final ExecutorService threads = Executors.newCachedThreadPool(new BackgroundThreads());
    private final Executor window;
    private final ObservableList<Activity> running = FXCollections.observableArrayList();
    private final ObservableList<Activity> recent = FXCollections.observableArrayList();

    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Map<String, Activity> standing = new LinkedHashMap<>();
    private Consumer<List<String>> losses = _ -> {};

    /** The executor runs its tasks on the window's thread, in order. */
    public Activities(Executor window) {
        this.window = task -> window.execute(inPresentCause(task));
    }

    /** Who hears, on the window's thread, of the values that each piece of work made missing. */
    public void onLosses(Consumer<List<String>> listener) {
        losses = listener;
    }

    /** Starts work. Exactly one of the two receivers is called, on the window's thread; a cancellation is a failure. */
    public <T> Activity start(String title, Function<Monitor, T> work, Consumer<T> done, Consumer<Throwable> failed) {
        Activity activity = BY_NEW_LINES.orElse(false)
                ? Activity.unlisted(monitorFor(FOLLOWING))
                : new Activity(title, Activity.State.RUNNING);
        quietly(() -> {
            try {
                T result = work.apply(activity.monitor());
                end(activity, Activity.State.DONE, () -> done.accept(result));
            } catch (RuntimeException | Error failure) {
                boolean cancelled = Failures.isCancellation(failure);
                end(
                        activity,
                        cancelled ? Activity.State.CANCELLED : Activity.State.FAILED,
                        () -> failed.accept(failure));
            }
        });
        running.add(activity);
        if (activity.isListed()) {
            recent.addFirst(activity);
            recent.remove(Math.min(KEPT, recent.size()), recent.size());
        }
        return activity;
    }

    /** Runs an action whose work, with all that follows from it, is added up and not listed. */
    public void asFollowing(Runnable action) {
        ScopedValue.where(BY_NEW_LINES, true).run(action);
    }

    /** The same task, which has the cause of what is being done now, whenever it runs. */
    public Runnable inPresentCause(Runnable task) {
        boolean byNewLines = BY_NEW_LINES.orElse(false);
        return () -> ScopedValue.where(BY_NEW_LINES, byNewLines).run(task);
    }

    /** Runs a piece of work that the user is not told about. Once the window is closed, nothing runs. */
    public void quietly(Runnable work) {
        if (!threads.isShutdown()) {
            threads.execute(inPresentCause(work));
        }
    }

    /** A monitor for quiet work, which the profiler adds up under this title. Any thread may ask for one. */
    public synchronized Monitor monitorFor(String title) {
        return standing.computeIfAbsent(title, _ -> new Activity(title, Activity.State.STANDING))
                .monitor()
                .another();
    }

    /** The sums of quiet work. */
    public synchronized List<Activity> standing() {
        return List.copyOf(standing.values());
    }

    /** The way back to the window's thread. */
    public Executor window() {
        return window;
    }

    /** What is running, oldest first. */
    public ObservableList<Activity> running() {
        return running;
    }

    /** What was started lately, newest first. */
    public ObservableList<Activity> recent() {
        return recent;
    }

    /** Runs an action on the window's thread once nothing is running, and what ran has delivered. */
    public void whenIdle(Runnable action) {
        if (running.isEmpty()) {
            action.run();
        } else {
            waiting.add(inPresentCause(action));
        }
    }

    public void cancelAll() {
        running.forEach(activity -> activity.monitor().cancel());
    }

    public void cancelNewest() {
        running.reversed().stream()
                .filter(Activity::isListed)
                .map(Activity::monitor)
                .filter(monitor -> !monitor.isCancelled())
                .findFirst()
                .ifPresent(Monitor::cancel);
    }

    /** Cancels everything, and gives it a moment to remove its temporary files. */
    @Override
    public void close() {
        cancelAll();
        threads.shutdown();
        try {
            threads.awaitTermination(3, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void end(Activity activity, Activity.State outcome, Runnable receiver) {
        long ended = System.nanoTime();
        window.execute(() -> {
            activity.end(outcome, ended);
            running.remove(activity);
            receiver.run();
            if (activity.isListed()) {
                losses.accept(activity.monitor().losses().messages());
            }
            while (running.isEmpty() && !waiting.isEmpty() && !threads.isShutdown()) {
                waiting.remove().run();
            }
        });
    }
}
