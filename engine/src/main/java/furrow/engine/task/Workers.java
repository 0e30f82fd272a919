package furrow.engine.task;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The threads that share parallel work. The calling thread is always one of them. */
public final class Workers implements AutoCloseable {
    private final int threads;
    private final ExecutorService pool;

    /** Wraps each worker's share of a round. Worker 0 is the calling thread. */
    interface Shift {
        void run(int worker, Runnable share);
    }

    public Workers(int threads) {
        this(
                threads,
                Executors.newCachedThreadPool(
                        Thread.ofPlatform().name("furrow-worker-", 1).daemon().factory()));
    }

    private Workers(int threads, ExecutorService pool) {
        this.threads = threads;
        this.pool = pool;
    }

    /** The same pool, of which jobs use another number of threads. */
    public Workers withThreads(int count) {
        return new Workers(count, pool);
    }

    public int threads() {
        return threads;
    }

    /**
     * Runs tasks {@code 0..count-1}, as the dealer hands them out, and returns when none is running. If several
     * fail, the lowest one's failure is thrown, so the error does not depend on timing.
     */
    void run(int count, Dealer dealer, Supplier<IntConsumer> newWorker, Shift shift) {
        Round round = new Round(dealer, newWorker, shift);
        for (int helper = 1; helper < Math.min(threads, count); helper++) {
            int worker = helper;
            pool.execute(() -> round.work(worker));
        }
        round.work(0);
        round.finish();
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static final class Round {
        private final Dealer dealer;
        private final Supplier<IntConsumer> newWorker;
        private final Shift shift;
        private final Thread caller = Thread.currentThread();
        private final AtomicInteger active = new AtomicInteger();
        private int failedTask = Integer.MAX_VALUE;
        private @Nullable Throwable failure;

        Round(Dealer dealer, Supplier<IntConsumer> newWorker, Shift shift) {
            this.shift = shift;
            this.dealer = dealer;
            this.newWorker = newWorker;
        }

        void work(int worker) {
            active.incrementAndGet();
            try {
                int first = dealer.next(worker);
                if (first != Dealer.NONE) {
                    shift.run(worker, () -> takeTasks(worker, first));
                }
            } finally {
                if (active.decrementAndGet() == 0) {
                    LockSupport.unpark(caller);
                }
            }
        }

        private void takeTasks(int number, int first) {
            int task = first;
            try {
                for (IntConsumer worker = newWorker.get(); task != Dealer.NONE; task = dealer.next(number)) {
                    worker.accept(task);
                }
            } catch (RuntimeException | Error e) {
                fail(task, e);
            }
        }

        private synchronized void fail(int task, Throwable e) {
            dealer.stopAt(task);
            if (task < failedTask) {
                failedTask = task;
                failure = e;
            }
        }

        void finish() {
            while (active.get() > 0) {
                LockSupport.park(this);
            }
            synchronized (this) {
                if (failure instanceof RuntimeException e) {
                    throw e;
                }
                if (failure instanceof Error e) {
                    throw e;
                }
            }
        }
    }
}
