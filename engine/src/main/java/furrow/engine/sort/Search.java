package furrow.engine.sort;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Binary searches for a whole batch at once, so that their cache misses overlap. */
public final class Search {
    private Search() {}

    /**
     * For each target, finds the first position in its range whose value is above it, or with {@code orEqual}, not
     * below it. Each range must be sorted as by {@link SortKey#ascending}.
     *
     * @param found receives the positions; it may be {@code from} or {@code to}
     */
    public static void firstAbove(
            Column sorted, Batch targets, boolean orEqual, long[] from, long[] to, long[] found, Batch scratch) {
        int size = targets.size;
        Batch probes = scratch.child(0);
        long[] lengths = scratch.values;
        long longest = 0;
        for (int i = 0; i < size; i++) {
            lengths[i] = to[i] - from[i];
            longest = Math.max(longest, lengths[i]);
        }
        System.arraycopy(from, 0, found, 0, size);
        TextBuffer targetTexts = sorted.type().isText() ? targets.texts() : null;
        for (; longest > 0; longest >>= 1) {
            probes.reset(size);
            for (int i = 0; i < size; i++) {
                probes.values[i] = Math.min(found[i] + (lengths[i] >> 1), sorted.rows() - 1);
            }
            sorted.gather(probes);
            compare(probes, targets, targetTexts, sorted.type().isDouble());
            narrow(probes.values, orEqual ? 0 : 1, found, lengths, size);
        }
    }

    /** Replaces each probe by -1, 0 or 1, as it sorts before, with or after its target. Text targets come loaded. */
    public static void compare(Batch probes, Batch targets, @Nullable TextBuffer targetTexts, boolean doubles) {
        long[] values = probes.values;
        int size = probes.size;
        if (targetTexts != null) {
            TextBuffer texts = probes.texts();
            for (int i = 0; i < size; i++) {
                values[i] = Integer.signum(texts.compare(i, targetTexts, i));
            }
        } else if (doubles) {
            for (int i = 0; i < size; i++) {
                values[i] = sign(rank(probes.doubleAt(i)), rank(targets.doubleAt(i)));
            }
        } else {
            for (int i = 0; i < size; i++) {
                values[i] = sign(values[i], targets.values[i]);
            }
        }
        for (int i = 0; (probes.hasMissing || targets.hasMissing) && i < size; i++) {
            if (probes.isMissing(i) || targets.isMissing(i)) {
                values[i] = Boolean.compare(targets.isMissing(i), probes.isMissing(i));
            }
        }
    }

    /** {@link Long#compare} without its branches, which a search mispredicts half of the time. */
    private static long sign(long left, long right) {
        long greater = Math.max(left, right);
        long below = greater ^ left;
        long above = greater ^ right;
        return ((below | -below) >> 63) - ((above | -above) >> 63);
    }

    private static long rank(double value) {
        return Double.isNaN(value) ? Long.MIN_VALUE : Bounds.ordered(doubleToRawLongBits(value + 0.0));
    }

    private static void narrow(long[] signs, long threshold, long[] first, long[] lengths, int size) {
        for (int i = 0; i < size; i++) {
            // All ones when the range is not empty and the answer lies to the right. A branch would mispredict.
            long right = ((signs[i] - threshold) & -lengths[i]) >> 63;
            first[i] += ((lengths[i] >> 1) + 1) & right;
            lengths[i] = (lengths[i] + right) >> 1;
        }
    }
}
