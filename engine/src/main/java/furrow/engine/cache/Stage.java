package furrow.engine.cache;

import furrow.engine.error.FurrowException;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The memory in which an import keeps parsed rows until their types and ranges are known. Any thread may use it. */
public final class Stage implements AutoCloseable {
    /** The first rows stay on the heap, which spares a small file and the first preview the native allocator. */
    private static final long HEAP_BYTES = 1 << 20;

    /**
     * Too small for huge pages, which rows that are written and read once in order do not need. A virtual machine often gives
     * its free huge pages back to the host, and then takes six times as long to fault one in as the same bytes of small ones.
     */
    private static final long SMALLEST_SLAB = 2 << 20;

    private static final long LARGEST_SLAB = 32 << 20;

    /** Slabs grow once there are about so many. */
    private static final int SLABS = 128;

    private final Job job;
    private final Lease lease = new Lease();
    private final AtomicLong dictionaryBudget;
    private @Nullable Region slab;
    private long slabUsed;
    private long total;
    private boolean closed;

    /** Takes the size of the source, and how much of the heap the dictionaries may take together. */
    public Stage(Job job, long sourceBytes, long dictionaryBytes) {
        this.job = job;
        dictionaryBudget = new AtomicLong(dictionaryBytes);
        // A new process takes as long over its first native allocation as over the first rows, so the two overlap.
        if (sourceBytes > 4 * HEAP_BYTES) {
            Thread.ofPlatform().name("furrow-stage").daemon().start(this::prepare);
        }
    }

    public TextCoder newTextCoder(long expectedRows) {
        return new TextCoder(dictionaryBudget, expectedRows);
    }

    /** A piece whose bytes the caller fills. */
    synchronized Piece allocate(int rows, int listed, int size) {
        total += size;
        if (total <= HEAP_BYTES) {
            return new Piece(rows, listed, ByteBuffer.allocate(size), null, this);
        }
        if (slab == null || slabUsed + size > slab.segment().byteSize()) {
            long usual = Math.clamp(Long.highestOneBit(total / SLABS), SMALLEST_SLAB, LARGEST_SLAB);
            slab = job.allocate(Math.max(size, usual), lease);
            slabUsed = 0;
        }
        slabUsed += size;
        return new Piece(
                rows, listed, slab.segment().asSlice(slabUsed - size, size).asByteBuffer(), slab, this);
    }

    /** Gives a slab back to the system, unless a preview holds it. */
    void release(Region written) {
        lease.drop(written);
        job.memory().trim();
    }

    @Override
    public void close() {
        synchronized (lease) {
            closed = true;
            lease.close();
        }
    }

    private void prepare() {
        synchronized (lease) {
            try {
                if (!closed) {
                    lease.drop(job.memory().allocate(SMALLEST_SLAB, lease, job.monitor()::checkCancelled));
                }
            } catch (FurrowException e) {
                // The first real allocation fails in the same way, and reports it.
            }
        }
    }
}
