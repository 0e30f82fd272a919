package furrow.app.work;

import furrow.engine.task.Monitor;

/** One import, script or other piece of background work. Only the window's thread uses it, but for its monitor. */
public final class Activity {
    private final Monitor monitor;
    private final long started = System.nanoTime();
    private long nanos;
    private State state = State.RUNNING;

    /** How far it has come. */
    public enum State {
        RUNNING,
        DONE,
        FAILED,
        CANCELLED
    }

    Activity(String title) {
        monitor = new Monitor(title);
    }

    public String title() {
        return monitor.profile().name();
    }

    public Monitor monitor() {
        return monitor;
    }

    public State state() {
        return state;
    }

    public boolean isRunning() {
        return state == State.RUNNING;
    }

    /** The time it took, or has taken so far. */
    public long nanos() {
        return isRunning() ? System.nanoTime() - started : nanos;
    }

    void end(State outcome, long ended) {
        state = outcome;
        nanos = ended - started;
    }
}
