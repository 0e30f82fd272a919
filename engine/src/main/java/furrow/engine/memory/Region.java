package furrow.engine.memory;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/** A piece of off-heap memory or a file mapping. It is freed when its last holder lets go. */
public final class Region {
    private final MemorySegment segment;
    private final Runnable free;
    private final AtomicInteger holders = new AtomicInteger();

    Region(MemorySegment segment, Runnable free) {
        this.segment = segment;
        this.free = free;
    }

    /** The bytes. They may be touched only while a {@link Lease} holds this region. */
    public MemorySegment segment() {
        return segment;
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
