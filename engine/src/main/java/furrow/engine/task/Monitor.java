package furrow.engine.task;

import furrow.engine.error.FurrowException;
import furrow.engine.profile.Span;

/** The caller's handle on one running import or script. Any thread may use it. */
public final class Monitor {
    private final Span profile;
    private volatile boolean cancelled;
    private volatile double progress = -1;

    /** The title names the root of the profile. */
    public Monitor(String title) {
        profile = new Span(title);
    }

    /** Makes the work end soon with a {@code CANCELLED} failure. It never interrupts: that would close channels. */
    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void checkCancelled() {
        if (cancelled) {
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
