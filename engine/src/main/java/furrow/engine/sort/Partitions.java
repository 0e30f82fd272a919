package furrow.engine.sort;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.Encoding;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One stable, parallel pass of a radix sort: splits keys and their row numbers into buckets by the keys' leading
 * bits. It counts fine bins first and joins neighbours into buckets of even size, so skewed keys split as well as
 * uniform ones. A bucket above the usual size is always a single bin.
 */
public final class Partitions implements AutoCloseable {
    /** Writing to many more places at once overflows the first-level cache, and takes over twice as long. */
    private static final int BUCKETS = 256;
    /** Up to this many different keys, each gets a bucket of its own, so that one pass sorts them. */
    private static final int MOST_EXACT = 1 << 17;

    private final Job job;
    private final int rows;
    private final boolean ofDoubles;
    private final long min;
    private final int shift;
    private final int bins;
    private final int slices;
    private final char @Nullable [] bucketOfBin;
    private final int[] starts;
    private final Region rowNumbers;
    private final @Nullable Region keys;

    /**
     * Splits the keys, which lie from {@code min} to {@code min + span}, counting without sign.
     *
     * @param binBits how many leading bits are counted; at most 16
     */
    public Partitions(Job job, Column keys, Column rowNumbers, long min, long span, int binBits) {
        this(job, keys, rowNumbers, min, span, binBits, false);
    }

    /** Lays doubles out by a key from 0 that {@link #isExact} allows, in place of row numbers. Missing ones become NaN. */
    public static Partitions ofDoubles(Job job, Column keys, Column doubles, long span) {
        return new Partitions(job, keys, doubles, 0, span, 0, true);
    }

    private Partitions(Job job, Column keys, Column rowNumbers, long min, long span, int binBits, boolean ofDoubles) {
        this.job = job;
        this.ofDoubles = ofDoubles;
        this.min = min;
        rows = RowNumbers.checked(keys.rows());
        int bits = 64 - Long.numberOfLeadingZeros(span);
        boolean exact = isExact(rows, span);
        shift = exact ? 0 : Math.max(0, bits - binBits);
        bins = (int) (span >>> shift) + 1;
        slices = Math.clamp(Morsels.count(job, rows), 1, job.threads());
        int[][] counts = new int[slices][];
        job.forEach(slices, slice -> counts[slice] = count(keys, slice));
        bucketOfBin = exact ? null : new char[bins];
        int usual = Math.min(job.tuning().localSortRows(), Math.max(rows / BUCKETS, 1 << 14));
        starts = joinBins(counts, usual);
        this.rowNumbers = ofDoubles ? job.allocate(8L * rows) : RowNumbers.allocate(job, rows);
        this.keys = exact ? null : job.allocate(8L * rows);
        int[][] positions = firstPositions(counts);
        job.forEach(slices, slice -> scatter(keys, rowNumbers, slice, positions[slice]));
    }

    /** Whether so many keys within this span would each get a bucket, numbered by the key. */
    public static boolean isExact(long rows, long span) {
        return span >= 0 && span < Math.min(MOST_EXACT, rows / 16);
    }

    public int buckets() {
        return starts.length - 1;
    }

    public int start(int bucket) {
        return starts[bucket];
    }

    public int size(int bucket) {
        return starts[bucket + 1] - starts[bucket];
    }

    /** Whether each bucket holds one key only. Then the rows are sorted, and the keys are not kept. */
    public boolean isExact() {
        return keys == null;
    }

    /** The row numbers, bucket after bucket. They outlive {@link #close}. */
    public Region rowNumbers() {
        return rowNumbers;
    }

    /** Copies entries to the heap, to an index there. */
    public void load(int from, int count, long[] keysOut, int[] rowsOut, int at) {
        MemorySegment.copy(requireNonNull(keys).segment(), JAVA_LONG, 8L * from, keysOut, at, count);
        MemorySegment.copy(rowNumbers.segment(), JAVA_INT, 4L * from, rowsOut, at, count);
    }

    /** The keys of a bucket. Their bounds are not known. */
    Column keys(int bucket) {
        return wide(DataType.INTEGER, requireNonNull(keys), start(bucket), size(bucket));
    }

    /** What {@link #ofDoubles} laid out. */
    public Column doubles() {
        return wide(DataType.DOUBLE, rowNumbers, 0, rows);
    }

    /** The first position of each bucket, and last, the number of rows. */
    public Column starts() {
        return ArrayColumn.of(
                DataType.INTEGER, IntStream.of(starts).asLongStream().toArray());
    }

    private static Column wide(DataType type, Region region, long from, long count) {
        MemorySegment slice = region.segment().asSlice(8 * from, 8 * count);
        Blocks blocks = Blocks.within(count, new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, false));
        return new StoredColumn(type, count, Encoding.WIDE, slice, null, blocks, null, List.of(region));
    }

    Column rowNumbers(int bucket) {
        return GatheredColumn.slice(RowNumbers.column(rowNumbers, RowNumbers.LIMIT), start(bucket), size(bucket));
    }

    @Override
    public void close() {
        if (keys != null) {
            job.free(keys);
        }
    }

    private long sliceStart(int slice) {
        return (long) rows * slice / slices;
    }

    private int[] count(Column column, int slice) {
        int[] counts = new int[bins];
        Morsels.scan(job, column, sliceStart(slice), sliceStart(slice + 1), (_, batch) -> count(batch, counts));
        return counts;
    }

    private void count(Batch batch, int[] counts) {
        long[] values = batch.values;
        for (int i = 0, size = batch.size; i < size; i++) {
            counts[(int) ((values[i] - min) >>> shift)]++;
        }
    }

    private int[] joinBins(int[][] counts, int usualSize) {
        int[] found = new int[bins + 1];
        int bucket = 0;
        int total = 0;
        for (int bin = 0; bin < bins; bin++) {
            int size = 0;
            for (int[] slice : counts) {
                size += slice[bin];
            }
            boolean full = size > 0 && total > found[bucket] && total - found[bucket] + size > usualSize;
            if (bucketOfBin == null ? bin > 0 : full) {
                found[++bucket] = total;
            }
            if (bucketOfBin != null) {
                bucketOfBin[bin] = (char) bucket;
            }
            total += size;
        }
        found[++bucket] = total;
        return Arrays.copyOf(found, bucket + 1);
    }

    private int[][] firstPositions(int[][] counts) {
        int[][] positions = new int[slices][];
        int[] next = starts.clone();
        for (int slice = 0; slice < slices; slice++) {
            positions[slice] = next.clone();
            for (int bin = 0; bin < bins; bin++) {
                next[bucketOfBin == null ? bin : bucketOfBin[bin]] += counts[slice][bin];
            }
        }
        return positions;
    }

    private void scatter(Column column, Column numbers, int slice, int[] firstPositions) {
        int[] next = firstPositions.clone();
        Batch rowBatch = new Batch();
        Morsels.scan(job, column, sliceStart(slice), sliceStart(slice + 1), (from, batch) -> {
            numbers.read(from, batch.size, rowBatch);
            if (ofDoubles) {
                rowBatch.fillMissing(doubleToRawLongBits(Double.NaN));
                scatterDoubles(batch.values, rowBatch.values, batch.size, next, rowNumbers.segment());
            } else if (keys == null) {
                scatterRows(batch.values, rowBatch.values, batch.size, next, rowNumbers.segment());
            } else {
                scatterBoth(batch.values, rowBatch.values, batch.size, next, keys.segment(), rowNumbers.segment());
            }
        });
    }

    private static void scatterDoubles(long[] values, long[] doubles, int size, int[] next, MemorySegment out) {
        for (int i = 0; i < size; i++) {
            long position = next[(int) values[i]]++;
            out.set(JAVA_LONG_UNALIGNED, 8 * position, doubles[i]);
        }
    }

    private void scatterRows(long[] values, long[] numbers, int size, int[] next, MemorySegment rowsOut) {
        for (int i = 0; i < size; i++) {
            long position = next[(int) (values[i] - min)]++;
            rowsOut.set(JAVA_INT_UNALIGNED, 4 * position, (int) numbers[i]);
        }
    }

    private void scatterBoth(
            long[] values, long[] numbers, int size, int[] next, MemorySegment keysOut, MemorySegment rowsOut) {
        char[] buckets = requireNonNull(bucketOfBin);
        for (int i = 0; i < size; i++) {
            long key = values[i] - min;
            long position = next[buckets[(int) (key >>> shift)]]++;
            // Stored with the sign flipped, so that signed comparisons order them.
            keysOut.set(JAVA_LONG_UNALIGNED, 8 * position, key ^ Long.MIN_VALUE);
            rowsOut.set(JAVA_INT_UNALIGNED, 4 * position, (int) numbers[i]);
        }
    }
}
