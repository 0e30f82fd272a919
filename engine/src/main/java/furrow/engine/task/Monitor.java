package furrow.engine.task;

import furrow.engine.api.Api;
import furrow.engine.error.FurrowException;
import furrow.engine.profile.Span;
import furrow.engine.profile.Timeline;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The caller's handle on one running import or script. Any thread may use it. */
@Api
public final class Monitor {
    private static final int POLL_MILLIS = 20;

    private final Span profile;
    private final Detail detail;
    private final Timeline timeline;
    private final Losses losses;
    private final @Nullable Monitor parent;
    private volatile boolean cancelled;
    private volatile double progress = -1;

    /** How much of the work is recorded. */
    public enum Detail {
        /** Only the steps, such as a filter or a sort. */
        STEPS,
        /** Also each function that is applied to rows. */
        CALLS,
        /** Also processor time and the timeline. */
        TRACE
    }

    /** The title names the root of the profile. */
    public Monitor(String title) {
        this(title, Detail.CALLS);
    }

    public Monitor(String title, Detail detail) {
        this(new Span(title), new Timeline(), detail, new Losses(), null);
    }

    private Monitor(Span profile, Timeline timeline, Detail detail, Losses losses, @Nullable Monitor parent) {
        this.losses = losses;
        this.parent = parent;
        this.profile = profile;
        this.timeline = timeline;
        this.detail = detail;
    }

    /** A monitor for more work of the same kind: it adds to this one's profile, but is cancelled by itself. */
    public Monitor another() {
        return new Monitor(profile, timeline, detail, new Losses(), null);
    }

    /** A monitor for a part of this work, with its own progress. It is cancelled by itself, or along with this one. */
    public Monitor part() {
        return new Monitor(profile, timeline, detail, losses, this);
    }

    /** A {@link #part} whose results are thrown away, so that nobody hears of what it loses. */
    Monitor trial() {
        return new Monitor(profile, timeline, detail, new Losses(), this);
    }

    /** What the work has made missing so far. Whoever shows its result shows these too. */
    public Losses losses() {
        return losses;
    }

    /** Waits for another thread's result, unless this is cancelled first. Its failure is a {@link CompletionException}. */
    public <T> T await(CompletableFuture<T> result) {
        while (!result.handle((_, _) -> true)
                .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
                .join()) {
            checkCancelled();
        }
        return result.join();
    }

    /** Records work that one thread did outside any job, from a {@link System#nanoTime} until now. */
    public void addWork(String name, long start, long values) {
        long end = System.nanoTime();
        Span span = profile.child(name);
        span.addCalls(1, end - start);
        span.addRows(0, values);
        profile.addCalls(1, end - start);
        timeline.add(Timeline.STEPS, span, start, end);
    }

    public Detail detail() {
        return detail;
    }

    public Timeline timeline() {
        return timeline;
    }

    /** Makes the work end soon with a {@code CANCELLED} failure. It never interrupts: that would close channels. */
    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled || (parent != null && parent.isCancelled());
    }

    public void checkCancelled() {
        if (isCancelled()) {
            throw new FurrowException(FurrowException.Category.CANCELLED, "cancelled");
        }
    }

    /** The share done, from 0 to 1, or a negative number when it is not known. */
    public double progress() {
        return progress;
    }

    public void progress(double share) {
        progress = share;
    }

    public Span profile() {
        return profile;
    }
}
