package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.task.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Makes the pieces of a file in parallel, and writes them one after the other. A worker holds one piece at a time. */
public final class InOrder {
    private final AtomicInteger taken = new AtomicInteger();
    private int turn;
    private boolean failed;

    /** Writes a piece that is ready. */
    @FunctionalInterface
    public interface Delivery {
        void write() throws IOException;
    }

    /** One worker's means of making pieces. */
    @FunctionalInterface
    public interface Maker {
        Delivery make(int piece) throws IOException;
    }

    private InOrder() {}

    /** Reports progress too. */
    public static void write(Job job, long pieces, int mostWorkers, Supplier<Maker> newMaker) throws IOException {
        InOrder order = new InOrder();
        int count = Math.toIntExact(pieces);
        try {
            job.forEach(
                    Math.min(count, Math.min(mostWorkers, job.threads())), _ -> order.work(job, count, newMaker.get()));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void work(Job job, int count, Maker maker) {
        boolean finished = false;
        try {
            for (int piece; (piece = taken.getAndIncrement()) < count; ) {
                job.monitor().checkCancelled();
                Delivery delivery = maker.make(piece);
                if (!awaitTurn(piece)) {
                    return;
                }
                delivery.write();
                job.monitor().progress((piece + 1.0) / count);
                passTurn();
            }
            finished = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            job.monitor().cancel();
            job.monitor().checkCancelled();
        } finally {
            if (!finished) {
                fail();
            }
        }
    }

    private synchronized boolean awaitTurn(int piece) throws InterruptedException {
        while (turn != piece && !failed) {
            wait();
        }
        return !failed;
    }

    private synchronized void passTurn() {
        turn++;
        notifyAll();
    }

    private synchronized void fail() {
        failed = true;
        notifyAll();
    }
}
