package furrow.engine.memory;

import com.sun.management.OperatingSystemMXBean;
import furrow.engine.disk.Temporary;
import furrow.engine.error.Causes;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Hands out off-heap regions: from RAM within a budget, and from temporary files beyond it. */
public final class Memory implements AutoCloseable {
    /** Asks for half of the machine's RAM as the budget. */
    public static final long DEFAULT_BUDGET = 0;

    private static final long SMALL = 256 << 10;
    private static final long ALWAYS_AFFORDABLE = 512L << 20;
    private static final long MOST_IDLE = 4L << 30;

    /**
     * Linux caches a file in pieces as large as the writes that made it, and saves a whole piece again when one byte
     * changes. With large ones, a partitioning pass that writes at thousands of places at once would never end.
     */
    private static final int FILL_BYTES = 16 << 10;

    /** Tests set this, so that reading memory before it is written, or after it is freed, gives no plausible values. */
    private static final boolean POISONS = Boolean.getBoolean("furrow.poison");

    private static final byte POISON = (byte) 0xA5;

    private final Path spillFolder;
    private final Slabs slabs = new Slabs(this);
    private final AtomicInteger liveRegions = new AtomicInteger();

    /** Freed blocks, oldest first. Reusing one is several times faster than faulting in fresh pages. */
    private final List<MemorySegment> idle = new ArrayList<>();

    private long budget;
    private long usedBytes;
    private long idleBytes;
    private boolean closed;

    public Memory(long budget, Path spillFolder) {
        this.budget = budget;
        this.spillFolder = spillFolder;
    }

    /** A region of undefined content, held by the lease. A spill can take long, and runs the check as it goes. */
    public Region allocate(long bytes, Lease lease, Runnable checkCancelled) {
        MemorySegment block = take(bytes);
        return block == null
                ? spill(bytes, lease, checkCancelled)
                : track(block.asSlice(0, bytes), false, () -> give(block), null, lease);
    }

    /** Like {@link #allocate}, for one of many regions that will last. */
    public Region allocateLasting(long bytes, Lease lease, Runnable checkCancelled) {
        if (bytes > Slabs.LARGEST_CUT) {
            return allocate(bytes, lease, checkCancelled);
        }
        Slabs.Cut cut = slabs.cut(bytes, checkCancelled);
        return track(cut.segment(), cut.slab().isInFile(), cut.slab()::release, null, lease);
    }

    /** A region without bytes, by which leases keep something else alive. */
    public Region standIn(Runnable free, BooleanSupplier whole, Lease lease) {
        return track(MemorySegment.NULL, false, free, whole, lease);
    }

    /** A region in RAM, whatever the budget. It is for a small, passing buffer. */
    public Region allocateBeyondBudget(long bytes, Lease lease) {
        MemorySegment block = Malloc.allocate(bytes);
        return track(block, false, () -> Malloc.free(block), null, lease);
    }

    /** Maps a whole file of our own, read-only. The channel may be closed afterwards. */
    public Region map(FileChannel file, BooleanSupplier whole, Lease lease) throws IOException {
        return map(file, FileChannel.MapMode.READ_ONLY, whole, lease);
    }

    /** Whether so much more would stay in RAM. */
    public synchronized boolean hasRoomFor(long bytes) {
        return usedBytes + bytes <= budgetFor(usedBytes + bytes);
    }

    /** How many regions are allocated or mapped. */
    public int liveRegions() {
        return liveRegions.get();
    }

    public synchronized void setBudget(long bytes) {
        budget = bytes;
    }

    /** Returns the blocks kept for reuse to the system. */
    public synchronized void trim() {
        trimTo(0);
    }

    @Override
    public synchronized void close() {
        closed = true;
        trim();
    }

    private synchronized @Nullable MemorySegment take(long bytes) {
        if (bytes < SMALL) {
            usedBytes += bytes;
            return Malloc.allocate(bytes);
        }
        long step = Long.highestOneBit(bytes) / 8;
        long size = (bytes + step - 1) & -step;
        int best = -1;
        long most = 2 * size;
        for (int i = 0; i < idle.size(); i++) {
            if (idle.get(i).byteSize() >= size && idle.get(i).byteSize() <= most) {
                best = i;
                most = idle.get(i).byteSize();
            }
        }
        // While memory is plentiful, a block of up to twice the size beats a fresh one.
        if (best >= 0 && (most == size || hasRoomFor(8 * size))) {
            idleBytes -= most;
            usedBytes += most;
            return idle.remove(best);
        }
        long room = budgetFor(usedBytes + idleBytes + size) - usedBytes - size;
        if (room < 0) {
            return null;
        }
        trimTo(room);
        MemorySegment block = Malloc.allocate(size);
        usedBytes += size;
        return block;
    }

    private synchronized void give(MemorySegment block) {
        usedBytes -= block.byteSize();
        if (closed || block.byteSize() < SMALL) {
            Malloc.free(block);
        } else {
            idle.add(block);
            idleBytes += block.byteSize();
            trimTo(MOST_IDLE);
        }
    }

    private void trimTo(long bytes) {
        while (idleBytes > bytes) {
            MemorySegment block = idle.removeFirst();
            idleBytes -= block.byteSize();
            Malloc.free(block);
        }
    }

    /** Asking for the size of RAM loads the management classes, so that waits until it matters. */
    private long budgetFor(long wanted) {
        if (budget == DEFAULT_BUDGET) {
            if (wanted <= ALWAYS_AFFORDABLE) {
                return ALWAYS_AFFORDABLE;
            }
            budget = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() / 2;
        }
        return budget;
    }

    private Region spill(long bytes, Lease lease, Runnable checkCancelled) {
        try (FileChannel file = Temporary.scratch(spillFolder)) {
            if (spillFolder.toFile().getUsableSpace() < bytes) {
                throw new IOException("the disk is full");
            }
            // Claim the space now: a full disk under a sparse mapping would kill the process.
            ByteBuffer zeros = ByteBuffer.allocateDirect(FILL_BYTES);
            while (file.position() < bytes) {
                checkCancelled.run();
                file.write(zeros.clear().limit((int) Math.min(zeros.capacity(), bytes - file.position())));
            }
            return map(file, FileChannel.MapMode.READ_WRITE, null, lease);
        } catch (IOException e) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "this needs %,d MB beyond the memory budget, and %s cannot hold it: %s",
                    bytes >> 20,
                    spillFolder,
                    Causes.of(e)));
        }
    }

    @SuppressWarnings({"MustBeClosedChecker", "restricted"}) // The region closes the arena.
    private Region map(FileChannel file, FileChannel.MapMode mode, @Nullable BooleanSupplier whole, Lease lease)
            throws IOException {
        Arena arena = Arena.ofShared();
        MemorySegment mapped = file.map(mode, 0, file.size(), arena);
        // As a segment of the same class as allocated ones, it needs no loop to be compiled anew.
        MemorySegment plain = MemorySegment.ofAddress(mapped.address()).reinterpret(mapped.byteSize(), arena, null);
        return track(mapped.isReadOnly() ? plain.asReadOnly() : plain, true, arena::close, whole, lease);
    }

    private Region track(
            MemorySegment segment, boolean inFile, Runnable free, @Nullable BooleanSupplier whole, Lease lease) {
        liveRegions.incrementAndGet();
        poison(segment, inFile);
        Region region = new Region(
                segment,
                inFile,
                () -> {
                    poison(segment, inFile);
                    free.run();
                    liveRegions.decrementAndGet();
                },
                whole);
        lease.hold(region);
        return region;
    }

    private static void poison(MemorySegment segment, boolean inFile) {
        if (POISONS && !inFile) {
            segment.fill(POISON);
        }
    }
}
