package furrow.engine.store;

import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The memory in which an import keeps parsed rows until their types and ranges are known. Any thread may use it. */
public final class Stage implements AutoCloseable {
    /** The first rows stay on the heap, which spares a small file and the first preview the native allocator. */
    private static final long HEAP_BYTES = 1 << 20;

    private static final long SMALLEST_SLAB = 2 << 20;
    private static final long LARGEST_SLAB = 32 << 20;

    private final Job job;
    private final Lease lease = new Lease();
    private final AtomicLong dictionaryBudget;
    private @Nullable Region slab;
    private long slabUsed;
    private long total;

    /** Dictionaries may together take this much of the heap. */
    public Stage(Job job, long dictionaryBytes) {
        this.job = job;
        dictionaryBudget = new AtomicLong(dictionaryBytes);
    }

    public TextCoder newTextCoder(long expectedRows) {
        return new TextCoder(dictionaryBudget, expectedRows);
    }

    /** A piece whose bytes the caller fills. */
    synchronized Piece allocate(int rows, int width, long size) {
        total += size;
        if (total <= HEAP_BYTES) {
            return new Piece(rows, width, MemorySegment.ofArray(new byte[(int) size]), null);
        }
        if (slab == null || slabUsed + size > slab.segment().byteSize()) {
            long usual = Math.clamp(Long.highestOneBit(total), SMALLEST_SLAB, LARGEST_SLAB);
            slab = job.memory().allocate(Math.max(size, usual), lease);
            slabUsed = 0;
        }
        slabUsed += size;
        return new Piece(rows, width, slab.segment().asSlice(slabUsed - size, size), slab);
    }

    @Override
    public void close() {
        lease.close();
    }
}
