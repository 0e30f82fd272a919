package furrow.engine.window;

import static java.lang.Double.doubleToLongBits;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.StoredColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds where in its partition the window's key passes each row's limit. A search starts from the last answer, so it
 * takes a few steps however long the frame is. The frame of a missing key is the other missing ones.
 *
 * @param keys by position, as numbers that rise
 * @param gaps 1 where the key is missing; null if none is
 * @param gapSide 1 if missing keys come last, else -1
 */
record ValueEdge(StoredColumn keys, @Nullable StoredColumn gaps, int gapSide, boolean isEnd) implements Kernel {
    /** The first position whose key is not before the limit; for an end, the first whose key is after it. */
    static Column of(Window window, Column keys, Column limits, boolean isEnd) {
        Job job = window.job();
        SortKey order = window.firstKey();
        Column gaps = Columns.bounds(job, keys).missing()
                ? DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), keys)
                : ConstantColumn.of(DataType.LOGICAL, 0).repeated(keys.rows());
        Kernel search = new ValueEdge(
                Columns.stored(job, rising(keys, order)),
                gaps instanceof ConstantColumn ? null : Columns.stored(job, gaps),
                order.missingLast() ? 1 : -1,
                isEnd);
        return DerivedColumn.of(
                DataType.INTEGER,
                search.bounded(_ -> Bounds.ofRows(keys.rows() + 1, false)),
                rising(limits, order),
                gaps,
                window.parts().firsts(),
                window.parts().ends());
    }

    private static Column rising(Column column, SortKey order) {
        boolean doubles = column.type().isDouble();
        Bounds bounds = column.bounds();
        if (!doubles && !order.descending() && bounds != null && !bounds.missing()) {
            return column;
        }
        long flip = order.descending() ? -1 : 0;
        long ofMissing = order.missingLast() ? Long.MAX_VALUE : Long.MIN_VALUE;
        Kernel.SeeingMissing kernel = (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                double number = in[0].doubleAt(i) + 0.0;
                if (in[0].isMissing(i) || (doubles && !order.nanGreatest() && Double.isNaN(number))) {
                    out.values[i] = ofMissing;
                } else {
                    out.values[i] = (doubles ? Bounds.ordered(doubleToLongBits(number)) : in[0].values[i]) ^ flip;
                }
            }
        };
        return DerivedColumn.of(DataType.INTEGER, kernel, column);
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        boolean merges = gaps == null && out.size > 1 && rise(in, out.size);
        search(in, out, merges ? 1 : out.size);
        if (merges) {
            merge(in[0].values, in[3].values[0], out);
        }
    }

    /** Whether the rows are of one partition, and their limits rise. No difference of a key and a limit may overflow. */
    private boolean rise(Batch[] in, int size) {
        long[] limits = in[0].values;
        long signs = 0;
        for (int i = 1; i < size; i++) {
            signs |= limits[i] - limits[i - 1];
        }
        Bounds all = Bounds.of(limits, 0, size, false).union(keys.bounds());
        return signs >= 0
                && in[2].values[0] == in[2].values[size - 1]
                && all.max() - all.min() > 0
                && all.max() - all.min() < Long.MAX_VALUE;
    }

    /** Goes on from the first answer through keys and limits together, without a branch that could be mispredicted. */
    private void merge(long[] limits, long end, Batch out) {
        Batch page = out.spare();
        long[] values = page.values;
        long[] found = out.values;
        long reach = isEnd ? 1 : 0;
        int size = out.size;
        int i = 0;
        for (long first = found[0]; i < size && first < end; first += page.size) {
            keys.read(first, (int) Math.min(values.length, end - first), page);
            for (int k = 0, count = page.size; i < size && k < count; ) {
                int passed = (int) ((values[k] - limits[i] - reach) >>> 63);
                found[i] = first + k;
                k += passed;
                i += 1 - passed;
            }
        }
        Arrays.fill(found, i, size, end);
    }

    private void search(Batch[] in, Batch out, int size) {
        long found = 0;
        for (int i = 0; i < size; i++) {
            long limit = in[0].values[i];
            long gap = in[1].values[i];
            long low = in[2].values[i];
            long high = in[3].values[i];
            if (found > low && found <= high && isBefore(found - 1, limit, gap)) {
                low = found;
            }
            for (long step = 1; low < high; step *= 2) {
                long probe = Math.min(high - 1, low + step - 1);
                if (!isBefore(probe, limit, gap)) {
                    high = probe;
                    break;
                }
                low = probe + 1;
            }
            while (low < high) {
                long middle = (low + high) >>> 1;
                if (isBefore(middle, limit, gap)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            found = low;
            out.values[i] = low;
        }
    }

    private boolean isBefore(long position, long limit, long gap) {
        long key = keys.get(position);
        if (key != limit) {
            return key < limit;
        }
        // A missing key shares its number with the most extreme integer, or with NaN.
        long difference = gaps == null ? 0 : gapSide * (gaps.get(position) - gap);
        return difference < 0 || (difference == 0 && isEnd);
    }
}
