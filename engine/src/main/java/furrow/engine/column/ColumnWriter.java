package furrow.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import furrow.engine.error.FurrowException;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds a stored column in a job's memory. Threads may write different rows at once, each row exactly once. */
public final class ColumnWriter {
    private static final long MOST_ROWS = 1L << 36;
    private static final int MOST_SHARING_ROWS = Batch.ROWS;

    private final Job job;
    private final DataType type;
    private final long rows;
    private final Encoding encoding;
    private final @Nullable TextPool pool;
    private final Region region;
    private final MemorySegment values;
    private final Blocks blocks;
    private @Nullable Region missing;

    /** Known bounds allow a narrow encoding; every present value must then be within them. */
    public ColumnWriter(Job job, DataType type, long rows, @Nullable Bounds bounds, @Nullable TextPool pool) {
        this(job, Encoding.of(type, bounds), type, rows, pool);
    }

    private ColumnWriter(Job job, Encoding encoding, DataType type, long rows, @Nullable TextPool pool) {
        this(job, encoding, type, rows, pool, job.allocate(checked(rows) * encoding.width()), 0);
    }

    private ColumnWriter(
            Job job, Encoding encoding, DataType type, long rows, @Nullable TextPool pool, Region region, long offset) {
        this.job = job;
        this.type = type;
        this.rows = rows;
        this.encoding = encoding;
        this.pool = pool;
        this.region = region;
        this.values = region.segment().asSlice(offset, rows * encoding.width());
        this.blocks = Blocks.forRows(rows);
    }

    /** Writers of so many rows of each stored column, through {@link #take}. Short ones share one piece of memory. */
    public static ColumnWriter[] ofRowsOf(Job job, List<StoredColumn> sources, long rows) {
        Region shared = rows > MOST_SHARING_ROWS
                ? null
                : job.allocate(sources.stream()
                        .mapToLong(source -> rows * source.encoding().width())
                        .sum());
        ColumnWriter[] writers = new ColumnWriter[sources.size()];
        long offset = 0;
        for (int k = 0; k < writers.length; k++) {
            StoredColumn source = sources.get(k);
            writers[k] = shared == null
                    ? new ColumnWriter(job, source.encoding(), source.type(), rows, source.pool())
                    : new ColumnWriter(job, source.encoding(), source.type(), rows, source.pool(), shared, offset);
            offset += writers[k].values.byteSize();
        }
        return writers;
    }

    private static long checked(long rows) {
        if (rows > MOST_ROWS) {
            throw FurrowException.limit(String.format(Locale.ROOT, "%,d rows are too many to write out", rows));
        }
        return rows;
    }

    /** A writer of row numbers into a column of {@code limit} rows. */
    public static ColumnWriter ofRowNumbers(Job job, long rows, long limit) {
        return new ColumnWriter(job, DataType.INTEGER, rows, Bounds.ofRows(limit, false), null);
    }

    public void write(long row, Batch batch) {
        write(row, batch, Bounds.of(batch, type.isDouble()));
    }

    /** Spares measuring values that are known to lie within some bounds. */
    public void write(long row, Batch batch, Bounds bounds) {
        blocks.add(row, batch.size, bounds, batch.missingCount());
        encoding.pack(batch, values, row);
        if (batch.missingCount() > 0) {
            writeMask(row, batch);
        }
    }

    /** Writes the source's values at some row numbers. Missing ones must stand for some row too. */
    public void take(long row, StoredColumn source, Batch rowNumbers) {
        Batch gaps = rowNumbers.child(1);
        gaps.reset(rowNumbers.size);
        gaps.addMissing(rowNumbers);
        source.take(rowNumbers, gaps, values, row);
        if (gaps.missingCount() > 0) {
            writeMask(row, gaps);
        }
    }

    /** Accounts for rows that were taken from this range of the source. */
    public void noteTaken(long row, int count, StoredColumn source, Bounds range) {
        Bounds bounds = range.isEmpty() ? range : source.bounds(range.min(), range.max() + 1);
        blocks.add(row, count, bounds, range.missing() || bounds.missing() ? 1 : 0);
    }

    private synchronized void writeMask(long row, Batch batch) {
        if (missing == null) {
            missing = job.allocateZeroed(StoredColumn.maskBytes(rows));
        }
        MemorySegment mask = missing.segment();
        if (((row | batch.size) & 63) == 0) {
            MemorySegment.copy(batch.missing, 0, mask, JAVA_LONG_UNALIGNED, row / 8, batch.words());
            return;
        }
        int shift = (int) (row & 63);
        long at = 8 * (row >>> 6);
        long carry = 0;
        for (int word = 0; word <= batch.words(); word++, at += 8) {
            long bits = word < batch.words() ? batch.missing[word] : 0;
            mask.set(JAVA_LONG_UNALIGNED, at, mask.get(JAVA_LONG_UNALIGNED, at) | bits << shift | carry);
            carry = bits >>> 1 >>> (63 - shift);
        }
    }

    public synchronized StoredColumn finish() {
        MemorySegment mask = missing == null ? null : missing.segment();
        List<Region> regions = missing == null ? List.of(region) : List.of(region, missing);
        return new StoredColumn(type, rows, encoding, values, mask, blocks, pool, regions);
    }

    /** Writes values one at a time from a row on. The caller ends with {@link Appender#flush}. */
    public Appender appender(long row) {
        return new Appender(row);
    }

    /** Collects single values into batches for one thread. */
    public final class Appender {
        private final Batch batch = new Batch(rows);
        private long row;

        private Appender(long row) {
            this.row = row;
        }

        public void add(long value) {
            batch.values[batch.size++] = value;
            if (batch.size == batch.values.length) {
                flush();
            }
        }

        public void addMissing() {
            batch.setMissing(batch.size);
            add(0);
        }

        public void flush() {
            job.monitor().checkCancelled();
            write(row, batch);
            row += batch.size;
            batch.reset(0);
        }
    }
}
