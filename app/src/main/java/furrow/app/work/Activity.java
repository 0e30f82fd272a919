package furrow.app.work;

import furrow.engine.task.Monitor;

/** One import, script or other piece of background work. Only the window's thread uses it, but for its monitor. */
public final class Activity {
    private final Monitor monitor;
    private final boolean listed;
    private final long started = System.nanoTime();
    private long nanos;
    private State state;

    /** How far it has come. */
    public enum State {
        RUNNING,
        DONE,
        FAILED,
        CANCELLED,
        /** Small pieces of work that come and go, such as the fetches of scrolling, added up. */
        STANDING
    }

    Activity(String title, State state) {
        this(new Monitor(title, Monitor.Detail.TRACE), state, true);
    }

    private Activity(Monitor monitor, State state, boolean listed) {
        this.listed = listed;
        this.state = state;
        this.monitor = monitor;
    }

    /** Running work that the user did not ask for, whose monitor adds it to a sum. */
    static Activity unlisted(Monitor monitor) {
        return new Activity(monitor, State.RUNNING, false);
    }

    public boolean isListed() {
        return listed;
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
        return switch (state) {
            case RUNNING -> System.nanoTime() - started;
            case STANDING -> monitor.profile().nanos();
            case DONE, FAILED, CANCELLED -> nanos;
        };
    }

    void end(State outcome, long ended) {
        state = outcome;
        nanos = ended - started;
    }
}
