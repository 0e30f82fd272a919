package furrow.engine.memory;

import furrow.engine.error.Causes;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A piece of off-heap memory or a file mapping. It is freed when its last holder lets go. */
public final class Region {
    private final MemorySegment segment;
    private final boolean inFile;
    private final Runnable free;
    private final @Nullable BooleanSupplier whole;
    private final AtomicInteger holders = new AtomicInteger();

    /** Two rising counts, since the sum of one that also fell could be seen as zero while a read goes on. */
    private final LongAdder readsBegun = new LongAdder();

    private final LongAdder readsEnded = new LongAdder();

    /** Stands for the work that asked for the region. */
    private volatile @Nullable Object maker;

    private volatile boolean freed;

    Region(MemorySegment segment, boolean inFile, Runnable free, @Nullable BooleanSupplier whole) {
        this.inFile = inFile;
        this.whole = whole;
        this.segment = segment;
        this.free = free;
    }

    /** The bytes. They may be touched only while a {@link Lease} holds this region, or after {@link #beginRead}. */
    public MemorySegment segment() {
        return segment;
    }

    public boolean isInFile() {
        return inFile;
    }

    /** Whether this maps a file that another program could cut short, or stands for regions that may. */
    public boolean canBeCut() {
        return whole != null;
    }

    public boolean isWhole() {
        return whole == null || whole.getAsBoolean();
    }

    /** Fails if this maps a file that has been cut short. Touching it then would at worst kill the JVM. */
    public void requireWhole() {
        if (!isWhole()) {
            throw Causes.cutCacheFile(null);
        }
    }

    /**
     * Keeps regions from being freed until {@link #endRead}, or fails if one is. Columns read so, because a program can
     * close their snapshot at any moment. Unlike a lease, this makes threads write to no common cache line.
     */
    public static void beginRead(List<Region> regions) {
        boolean anyFreed = false;
        for (int i = 0; i < regions.size(); i++) {
            Region region = regions.get(i);
            // A mapping's arena does the same for it, at no cost.
            if (!region.inFile) {
                region.readsBegun.increment();
                VarHandle.fullFence();
            }
            anyFreed |= region.freed;
        }
        if (anyFreed) {
            endRead(regions);
            throw gone();
        }
    }

    public static void endRead(List<Region> regions) {
        for (int i = 0; i < regions.size(); i++) {
            if (!regions.get(i).inFile) {
                regions.get(i).readsEnded.increment();
            }
        }
    }

    public void markMadeBy(Object work) {
        maker = work;
    }

    public boolean isMadeBy(Object work) {
        return work.equals(maker);
    }

    void retain() {
        if (!tryRetain()) {
            throw gone();
        }
    }

    boolean tryRetain() {
        return holders.getAndIncrement() >= 0;
    }

    void release() {
        if (holders.decrementAndGet() == 0 && holders.compareAndSet(0, Integer.MIN_VALUE)) {
            freed = true;
            while (readsEnded.sum() != readsBegun.sum()) {
                LockSupport.parkNanos(1000);
            }
            free.run();
        }
    }

    private static IllegalStateException gone() {
        return new IllegalStateException(
                "this table's memory is freed. Keep its Result or Snapshot open for as long as the table is used.");
    }
}
