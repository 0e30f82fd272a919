package furrow.engine.io.csv;

import org.jspecify.annotations.Nullable;

/** Tells the worker of each chunk where its first row starts, as soon as the chunk before it is split. */
final class Relay {
    private int turn;
    private Baton baton;
    private boolean stopped;

    /** Where a chunk starts, and how many rows come before it. */
    record Baton(long position, long line, long rows) {}

    Relay(Baton first) {
        baton = first;
    }

    /** Waits for a chunk's turn. Null means that it will never come. */
    synchronized @Nullable Baton await(int chunk) {
        boolean interrupted = false;
        while (turn != chunk && !stopped) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return stopped ? null : baton;
    }

    synchronized void pass(Baton next) {
        baton = next;
        turn++;
        notifyAll();
    }

    /** Where the chunks that were split end. */
    synchronized Baton last() {
        return baton;
    }

    synchronized void stop() {
        stopped = true;
        notifyAll();
    }
}
