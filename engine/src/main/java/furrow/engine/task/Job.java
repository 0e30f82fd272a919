package furrow.engine.task;

import furrow.engine.memory.Lease;
import furrow.engine.memory.Memory;
import furrow.engine.memory.Region;
import furrow.engine.profile.Span;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * All that an operator needs while it runs: threads, memory, the cancel flag and the place in the profile. One
 * thread drives a job; its workers may allocate and check for cancellation.
 */
public final class Job implements AutoCloseable {
    private final Workers workers;
    private final Memory memory;
    private final Tuning tuning;
    private final Monitor monitor;
    private final Step whole;
    private Lease lease = new Lease();
    private Span span;

    public Job(Workers workers, Memory memory, Tuning tuning, Monitor monitor) {
        this(workers, memory, tuning, monitor, monitor.profile());
    }

    private Job(Workers workers, Memory memory, Tuning tuning, Monitor monitor, Span root) {
        this.workers = workers;
        this.memory = memory;
        this.tuning = tuning;
        this.monitor = monitor;
        this.span = root;
        this.whole = new Step(span);
    }

    public int threads() {
        return workers.threads();
    }

    public Tuning tuning() {
        return tuning;
    }

    public Monitor monitor() {
        return monitor;
    }

    public Memory memory() {
        return memory;
    }

    /** Holds what the job allocates. Whatever must outlive the job needs a lease of its own. */
    public Lease lease() {
        return lease;
    }

    /** A region of undefined content. */
    public Region allocate(long bytes) {
        monitor.checkCancelled();
        return memory.allocate(bytes, lease);
    }

    public Region allocateZeroed(long bytes) {
        Region region = allocate(bytes);
        region.segment().fill((byte) 0);
        return region;
    }

    /** Frees a temporary region without waiting for the end of the job. */
    public void free(Region region) {
        lease.drop(region);
    }

    /** Runs an action, then frees all that it allocated except the regions of its result. */
    public <T> T scoped(Supplier<T> action, BiConsumer<T, Consumer<Region>> regionsOf) {
        Lease outer = lease;
        try (Lease inner = new Lease()) {
            lease = inner;
            T result = action.get();
            regionsOf.accept(result, outer::hold);
            return result;
        } finally {
            lease = outer;
        }
    }

    /** Runs an action, then frees all that it allocated. */
    public void scoped(Runnable action) {
        scoped(
                () -> {
                    action.run();
                    return action;
                },
                (_, _) -> {});
    }

    /** A job that is cancelled along with this one, but has memory of its own and stays out of the profile. */
    public Job unprofiled() {
        return new Job(workers, memory, tuning, monitor, new Span(""));
    }

    /** Runs tasks {@code 0..count-1} in parallel. They start in rising order. */
    public void forEach(int count, IntConsumer task) {
        forEachWith(count, () -> task);
    }

    /** Like {@link #forEach}, but each thread makes its own worker, which can keep buffers between tasks. */
    public void forEachWith(int count, Supplier<IntConsumer> newWorker) {
        workers.run(count, () -> {
            IntConsumer worker = newWorker.get();
            return task -> {
                monitor.checkCancelled();
                worker.accept(task);
            };
        });
    }

    /** The span of the innermost open step. */
    public Span span() {
        return span;
    }

    /** Opens a timed step under the current one. */
    public Step step(String name) {
        return new Step(span.child(name));
    }

    @Override
    public void close() {
        lease.close();
        whole.close();
    }

    /** One timed call. Steps opened before it is closed become its children. */
    public final class Step implements AutoCloseable {
        private final Span parent = span;
        private final Span own;
        private final long start = System.nanoTime();

        private Step(Span own) {
            this.own = own;
            span = own;
        }

        public void rows(long in, long out) {
            own.addRows(in, out);
        }

        public void note(String text) {
            own.note(text);
        }

        @Override
        public void close() {
            own.addCalls(1, System.nanoTime() - start);
            span = parent;
        }
    }
}
