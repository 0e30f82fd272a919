package furrow.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column whose values lie side by side in memory or in a mapped file, all in one encoding. */
public final class StoredColumn implements Column {
    private final DataType type;
    private final long rows;
    private final Encoding encoding;
    private final boolean counted;
    private final MemorySegment values;
    private final @Nullable MemorySegment missing;
    private final Blocks blocks;
    private final Bounds bounds;
    private final @Nullable TextPool pool;
    private final List<Region> regions;

    /**
     * Wraps written memory.
     *
     * @param missing one bit a row in {@link #maskBytes} bytes, or null if no value is missing
     * @param regions what the two segments lie in
     */
    public StoredColumn(
            DataType type,
            long rows,
            Encoding encoding,
            MemorySegment values,
            @Nullable MemorySegment missing,
            Blocks blocks,
            @Nullable TextPool pool,
            List<Region> regions) {
        this.type = type;
        this.rows = rows;
        this.encoding = encoding;
        this.counted = encoding.counts(type);
        this.values = values;
        this.missing = missing;
        this.blocks = blocks;
        this.bounds = blocks.bounds(0, rows);
        this.pool = pool;
        this.regions = regions;
    }

    /** The same doubles in another style. */
    public StoredColumn styled(@Nullable AmountStyle style) {
        return new StoredColumn(type.styled(style), rows, encoding, values, missing, blocks, pool, regions);
    }

    /** The size of a mask. It ends with a spare word, so that reading can start at any bit. */
    public static long maskBytes(long rows) {
        return 8 * (Math.ceilDiv(rows, 64) + 1);
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public long rows() {
        return rows;
    }

    /** Whether the job allocated the values' memory itself. */
    public boolean isWrittenBy(Job job) {
        return !regions.isEmpty() && job.hasAllocated(regions.getFirst());
    }

    /** One value, for searches that cannot work in batches. For speed it is unchecked: the caller must hold a lease. */
    public long get(long row) {
        long value = encoding.get(values, row);
        return counted ? Places.toBits(value, encoding.places()) : value;
    }

    @Override
    public void read(long from, int count, Batch out) {
        if (counted) {
            readDoubles(from, count, out);
            out.adoptDoubles();
        } else {
            read(from, count, out, encoding, Encoding::unpack);
        }
    }

    private void toBits(Batch batch) {
        if (counted) {
            Places.toDoubles(batch, batch.doubles(), encoding.places());
            batch.adoptDoubles();
        }
    }

    /** Integers that are equal and ordered as these doubles are, if that is how they are stored; else null. */
    public @Nullable StoredColumn counts() {
        return counted
                ? new StoredColumn(
                        DataType.decimal(encoding.places()),
                        rows,
                        encoding,
                        values,
                        missing,
                        blocks.counted(encoding.places()),
                        null,
                        regions)
                : null;
    }

    /** Reads a column of doubles into {@link Batch#doubles}. */
    public void readDoubles(long from, int count, Batch out) {
        read(from, count, out, encoding, Encoding::unpackDoubles);
    }

    /** Reads the values as they are stored, which {@link Batch#packing} then tells. Doubles may be counts. */
    public void readPacked(long from, int count, Batch out) {
        read(from, count, out, encoding, Encoding::copyPacked);
    }

    /** Reads the values plus an offset, unless that would take a pass of its own. */
    boolean readPlus(long offset, long from, int count, Batch out) {
        if (encoding.width() == Long.BYTES || counted) {
            return false;
        }
        read(from, count, out, new Encoding(encoding.width(), encoding.base() + offset), Encoding::unpack);
        return true;
    }

    private interface Reading {
        void fill(Encoding as, MemorySegment source, long row, Batch out);
    }

    private void read(long from, int count, Batch out, Encoding as, Reading reading) {
        out.reset(count);
        out.pool = pool;
        Region.beginRead(regions);
        try {
            reading.fill(as, values, from, out);
            if (missing != null) {
                readMask(missing, from, out);
            }
        } finally {
            Region.endRead(regions);
        }
    }

    private static void readMask(MemorySegment mask, long from, Batch out) {
        int shift = (int) (from & 63);
        long at = 8 * (from >>> 6);
        long any = 0;
        for (int word = 0; word < out.words(); word++, at += 8) {
            long low = mask.get(JAVA_LONG_UNALIGNED, at) >>> shift;
            out.missing[word] = low | (mask.get(JAVA_LONG_UNALIGNED, at + 8) << 1 << (63 - shift));
            any |= out.missing[word];
        }
        out.clipMask(out.missing);
        out.hasMissing = any != 0;
    }

    @Override
    public void gather(Batch batch) {
        batch.pool = pool;
        if (rows == 0) {
            return;
        }
        batch.fillMissing(0);
        Region.beginRead(regions);
        try {
            if (missing != null) {
                gatherMask(missing, batch.values, batch);
            }
            encoding.gather(values, batch);
        } finally {
            Region.endRead(regions);
        }
        toBits(batch);
    }

    Encoding encoding() {
        return encoding;
    }

    /** Writes the values at some row numbers in this column's encoding, and marks the missing ones as gaps. */
    void take(Batch rowNumbers, Batch gaps, MemorySegment target, long row) {
        Region.beginRead(regions);
        try {
            encoding.take(values, rowNumbers, target, row);
            if (missing != null) {
                gatherMask(missing, rowNumbers.values, gaps);
            }
        } finally {
            Region.endRead(regions);
        }
    }

    private static void gatherMask(MemorySegment mask, long[] rows, Batch batch) {
        for (int word = 0; word < batch.words(); word++) {
            long bits = 0;
            for (int i = 64 * word, end = Math.min(batch.size, i + 64); i < end; i++) {
                bits |= (mask.get(JAVA_LONG_UNALIGNED, 8 * (rows[i] >>> 6)) >>> rows[i] & 1) << i;
            }
            batch.missing[word] |= bits;
            batch.hasMissing |= bits != 0;
        }
    }

    @Override
    public @Nullable TextPool pool() {
        return pool;
    }

    @Override
    public Bounds bounds(long from, long to) {
        return to - from == rows ? bounds : blocks.bounds(from, to);
    }

    @Override
    public Bounds bounds() {
        return bounds;
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        regions.forEach(visitor);
        if (pool != null) {
            pool.regions(visitor);
        }
    }
}
