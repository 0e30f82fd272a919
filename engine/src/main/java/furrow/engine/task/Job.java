package furrow.engine.task;

import furrow.engine.api.Api;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Memory;
import furrow.engine.memory.Region;
import furrow.engine.profile.Excerpt;
import furrow.engine.profile.Span;
import furrow.engine.profile.Timeline;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that an operator needs while it runs: threads, memory, the cancel flag and the place in the profile. One
 * thread drives a job; its workers may allocate and check for cancellation.
 */
@Api
public final class Job implements AutoCloseable {
    private static final int CALLS_ALWAYS_MEASURED = 32;
    private static final long BRIEF_NANOS = 200_000;
    private static final ScopedValue<Job> SERVED = ScopedValue.newInstance();

    private final Workers workers;
    private final Memory memory;
    private final Tuning tuning;
    private final Monitor monitor;
    private final boolean traced;
    private final LongAdder helpersCpuNanos = new LongAdder();
    private final LongAdder allocated = new LongAdder();
    private final Object mark = new Object();
    private final Step whole;
    private @Nullable Excerpt excerpt;
    private boolean lasting;
    private Lease lease;
    private Span span;

    public Job(Workers workers, Memory memory, Tuning tuning, Monitor monitor) {
        this(workers, memory, tuning, monitor, monitor.profile(), Lease.forReading());
    }

    private Job(Workers workers, Memory memory, Tuning tuning, Monitor monitor, Span root, Lease lease) {
        this.lease = lease;
        this.workers = workers;
        this.memory = memory;
        this.tuning = tuning;
        this.monitor = monitor;
        this.traced = monitor.detail() == Monitor.Detail.TRACE && root.equals(monitor.profile());
        this.span = root;
        this.whole = new Step(span);
    }

    /** A job without a profile, all of whose memory is likely to outlast it. */
    static Job lasting(Workers workers, Memory memory, Tuning tuning, Monitor monitor) {
        Job job = new Job(workers, memory, tuning, monitor, new Span(""), new Lease());
        job.lasting = true;
        return job;
    }

    /**
     * The job whose task this thread is running, if any. Reading a column takes no job, yet one that has to load a piece
     * should stop when cancelled, use the workers, and show in the profile.
     */
    public static @Nullable Job ofThisThread() {
        return SERVED.isBound() ? SERVED.get() : null;
    }

    Workers workers() {
        return workers;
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
        return allocate(bytes, lease);
    }

    /** A region of undefined content, held by a lease of the caller's. */
    public Region allocate(long bytes, Lease holder) {
        allocated.add(bytes);
        Region region = lasting
                ? memory.allocateLasting(bytes, holder, monitor::checkCancelled)
                : memory.allocate(bytes, holder, monitor::checkCancelled);
        region.markMadeBy(mark);
        return region;
    }

    public boolean hasAllocated(Region region) {
        return region.isMadeBy(mark);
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
        try (Lease inner = outer.another()) {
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

    /** A job for a trial that reads no rows. It is cancelled with this one, but has its own memory and no profile. */
    public Job unprofiled() {
        return new Job(workers, memory, tuning, monitor.trial(), new Span(""), new Lease());
    }

    /** A job for another thread to drive, with memory and progress of its own. It is a step under the current one. */
    public Job branch(String name) {
        return new Job(workers, memory, tuning, monitor.part(), span.child(name), new Lease());
    }

    /** Runs tasks {@code 0..count-1} in parallel. They start in rising order. */
    public void forEach(int count, IntConsumer task) {
        forEachWith(count, () -> task);
    }

    /** Like {@link #forEach}, but each thread makes its own worker, which can keep buffers between tasks. */
    public void forEachWith(int count, Supplier<IntConsumer> newWorker) {
        run(Dealer.rising(count), count, newWorker);
    }

    /**
     * Like {@link #forEachWith}, but each thread works through a stretch of the tasks, far from the others. Neighbouring
     * rows share a piece, and so no thread waits for another to load it.
     */
    public void spread(int count, Supplier<IntConsumer> newWorker) {
        run(count <= 2 ? Dealer.rising(count) : Dealer.inStretches(count, threads()), count, newWorker);
    }

    private void run(Dealer dealer, int count, Supplier<IntConsumer> newWorker) {
        workers.run(
                count,
                dealer,
                () -> {
                    IntConsumer worker = newWorker.get();
                    return task -> {
                        monitor.checkCancelled();
                        worker.accept(task);
                    };
                },
                (worker, share) -> ScopedValue.where(SERVED, this).run(() -> workShift(worker, share)));
    }

    private void workShift(int worker, Runnable share) {
        if (!traced) {
            share.run();
            return;
        }
        long start = System.nanoTime();
        long cpuStart = worker == 0 ? 0 : Processor.nanosOfThisThread();
        share.run();
        if (worker > 0) {
            helpersCpuNanos.add(Processor.nanosOfThisThread() - cpuStart);
        }
        monitor.timeline().add(worker + 1, span, start, System.nanoTime());
    }

    /** Says which part of the script the steps that follow belong to. */
    public void locate(Excerpt part) {
        excerpt = part;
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
        private final @Nullable Excerpt outerExcerpt = excerpt;
        private final boolean readsClock;
        private final long cpuStart;
        private final long allocatedBefore = allocated.sum();
        private final long start;

        private Step(Span own) {
            this.own = own;
            span = own;
            if (excerpt != null) {
                own.locate(excerpt);
            }
            // Reading a thread's clock is a system call, too dear for the brief steps of a tight loop.
            readsClock = traced && (own.calls() < CALLS_ALWAYS_MEASURED || own.nanos() > own.calls() * BRIEF_NANOS);
            cpuStart = cpuClock();
            start = System.nanoTime();
        }

        private long cpuClock() {
            return traced
                    ? helpersCpuNanos.sum() + (readsClock ? Processor.nanosOfThisThread() : System.nanoTime())
                    : 0;
        }

        public void rows(long in, long out) {
            own.addRows(in, out);
        }

        public void note(String text) {
            own.note(text);
        }

        @Override
        public void close() {
            long end = System.nanoTime();
            own.addCalls(1, end - start);
            own.addCosts(cpuClock() - cpuStart, allocated.sum() - allocatedBefore);
            if (traced) {
                monitor.timeline().add(Timeline.STEPS, own, start, end);
            }
            excerpt = outerExcerpt;
            span = parent;
        }
    }
}
