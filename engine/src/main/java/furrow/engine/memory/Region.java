package furrow.engine.memory;

import furrow.engine.error.Causes;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A piece of off-heap memory or a file mapping. It is freed when its last holder lets go. */
public final class Region {
    private final MemorySegment segment;
    private final boolean inFile;
    private final Runnable free;
    private final BooleanSupplier whole;
    private final AtomicInteger holders = new AtomicInteger();

    /** Stands for the work that asked for the region. */
    private volatile @Nullable Object maker;

    Region(MemorySegment segment, boolean inFile, Runnable free, BooleanSupplier whole) {
        this.inFile = inFile;
        this.whole = whole;
        this.segment = segment;
        this.free = free;
    }

    /** The bytes. They may be touched only while a {@link Lease} holds this region. */
    public MemorySegment segment() {
        return segment;
    }

    public boolean isInFile() {
        return inFile;
    }

    /** Fails if this maps a file that has been cut short. Touching it then would at worst kill the JVM. */
    public void requireWhole() {
        if (!whole.getAsBoolean()) {
            throw Causes.cutStore(null);
        }
    }

    public void markMadeBy(Object work) {
        maker = work;
    }

    public boolean isMadeBy(Object work) {
        return work.equals(maker);
    }

    void retain() {
        if (holders.getAndIncrement() < 0) {
            throw new IllegalStateException("the region is already freed");
        }
    }

    void release() {
        if (holders.decrementAndGet() == 0 && holders.compareAndSet(0, Integer.MIN_VALUE)) {
            free.run();
        }
    }
}
