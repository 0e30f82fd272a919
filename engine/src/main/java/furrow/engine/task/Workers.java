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
    private final ExecutorService pool = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("furrow-worker-", 1).daemon().factory());

    public Workers(int threads) {
        this.threads = threads;
    }

    public int threads() {
        return threads;
    }

    /**
     * Runs tasks {@code 0..count-1}, handing them out in rising order, and returns when none is running. If several
     * fail, the lowest one's failure is thrown, so the error does not depend on timing.
     */
    void run(int count, Supplier<IntConsumer> newWorker) {
        Round round = new Round(count, newWorker);
        for (int helper = 1; helper < Math.min(threads, count); helper++) {
            pool.execute(round::work);
        }
        round.work();
        round.finish();
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static final class Round {
        private final int count;
        private final Supplier<IntConsumer> newWorker;
        private final Thread caller = Thread.currentThread();
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicInteger active = new AtomicInteger();
        private int failedTask = Integer.MAX_VALUE;
        private @Nullable Throwable failure;

        Round(int count, Supplier<IntConsumer> newWorker) {
            this.count = count;
            this.newWorker = newWorker;
        }

        void work() {
            active.incrementAndGet();
            int task = next.getAndIncrement();
            try {
                if (task < count) {
                    for (IntConsumer worker = newWorker.get(); task < count; task = next.getAndIncrement()) {
                        worker.accept(task);
                    }
                }
            } catch (RuntimeException | Error e) {
                fail(task, e);
            } finally {
                if (active.decrementAndGet() == 0) {
                    LockSupport.unpark(caller);
                }
            }
        }

        private synchronized void fail(int task, Throwable e) {
            next.set(count);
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
