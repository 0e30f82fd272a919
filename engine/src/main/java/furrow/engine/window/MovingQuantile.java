package furrow.engine.window;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.group.Quantiles;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;

/** A quantile of each frame. All values are ranked once, and a frame is a set of ranks with a tree of counts over it. */
public final class MovingQuantile extends Tally {
    /** The power of two of the children that a node has. */
    private static final int FAN = 3;

    private final StoredColumn sorted;
    private final double share;
    private final boolean interpolated;
    private final long[] ranks;

    /** How many ranks each word has, then each eight words, and so on. */
    private final int[][] counts;

    private long size;

    private MovingQuantile(StoredColumn codes, StoredColumn sorted, double share, boolean interpolated) {
        super(codes);
        this.sorted = sorted;
        this.share = share;
        this.interpolated = interpolated && !sorted.type().isText();
        ranks = new long[(int) (sorted.rows() / 64) + 1];
        counts = new int[Math.ceilDiv(32 - Integer.numberOfLeadingZeros(ranks.length), FAN)][];
        Arrays.setAll(counts, level -> new int[(ranks.length >>> (FAN * level)) + 1]);
    }

    /**
     * The value below which a share of the present ones lie.
     *
     * @param interpolated whether it lies between two neighbours, unless they are texts; else it is one of the values
     */
    public static Column of(Frames frames, Column values, double share, boolean interpolated) {
        Job job = frames.window().job();
        Column order = Sort.order(job, List.of(new SortKey(values, false, true)));
        long present = new RowSet(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, true), values)).count();
        StoredColumn sorted = Columns.stored(job, GatheredColumn.of(values, GatheredColumn.slice(order, 0, present)));
        StoredColumn codes = Columns.stored(job, frames.window().arranged(RowNumbers.invert(job, order, order.rows())));
        return frames.readNearby(
                values.type(), sorted.pool(), () -> new MovingQuantile(codes, sorted, share, interpolated));
    }

    @Override
    void change(long rank, int sign) {
        if (rank < sorted.rows()) {
            int word = (int) (rank >>> 6);
            // A row that passes from one piece of the frame to another may enter before it has left.
            ranks[word] ^= 1L << rank;
            for (int level = 0; level < counts.length; level++) {
                counts[level][word >>> (FAN * level)] += sign;
            }
            size += sign;
        }
    }

    @Override
    void answer(Batch out, int row) {
        if (size == 0) {
            out.setMissing(row);
        } else if (interpolated && sorted.type().isDouble()) {
            out.setDouble(row, Quantiles.interpolate(size, share, index -> longBitsToDouble(valueAt(index))));
        } else if (interpolated) {
            // A double holds the distance from the lower neighbour exactly, where it would round the value.
            long low = valueAt((long) ((size - 1) * share));
            double above = Quantiles.interpolate(size, share, index -> (double) (valueAt(index) - low));
            // A time is rounded, and a decimal is cut toward zero.
            out.values[row] =
                    low + (long) (sorted.type().hasUnit() ? above + 0.5 : low + above < 0 ? Math.ceil(above) : above);
        } else {
            out.values[row] = valueAt(Quantiles.rankAt(size, share) - 1);
        }
    }

    /** The value that would have this index if those of the frame were sorted. */
    private long valueAt(long index) {
        int rest = (int) index;
        int node = 0;
        for (int level = counts.length - 1; level >= 0; level--) {
            int[] children = counts[level];
            for (node <<= FAN; rest >= children[node]; node++) {
                rest -= children[node];
            }
        }
        return sorted.get(64L * node + Long.numberOfTrailingZeros(Long.expand(1L << rest, ranks[node])));
    }
}
