package furrow.engine.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Cuts many small regions that will last from a few large ones. Those get huge pages, are reused whole, and make few
 * files when they spill. A slab is freed with the last region that was cut from it.
 */
final class Slabs {
    private static final long SMALLEST = 256 << 10;
    private static final long LARGEST = 16 << 20;
    private static final long ALIGNMENT = 64;

    /** The most that is worth cutting from a slab. */
    static final long LARGEST_CUT = LARGEST / 4;

    private final Memory memory;
    private @Nullable Region current;
    private long used;

    Slabs(Memory memory) {
        this.memory = memory;
    }

    /** Some bytes of a slab, on which the caller now has one hold. */
    record Cut(Region slab, MemorySegment segment) {}

    synchronized Cut cut(long bytes, Runnable checkCancelled) {
        Region slab = current != null && current.tryRetain() ? current : null;
        long size = slab == null ? 0 : slab.segment().byteSize();
        if (slab == null || used + bytes > size) {
            if (slab != null) {
                slab.release();
            }
            long wanted = Math.max(4 * size, 16 * Long.highestOneBit(bytes));
            try (Lease lease = new Lease()) {
                slab = memory.allocate(Math.clamp(wanted, SMALLEST, LARGEST), lease, checkCancelled);
                slab.retain();
            }
            current = slab;
            used = 0;
        }
        Cut cut = new Cut(slab, slab.segment().asSlice(used, bytes));
        used += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
        return cut;
    }
}
