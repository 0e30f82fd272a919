package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.StoredColumn;
import furrow.engine.group.KeyTable;
import furrow.engine.kernel.Columns;
import furrow.engine.task.Job;

/**
 * Searches for targets that rise, as the times of an as-of join mostly do. Each answer then lies just after the last one
 * in the same range, so one thread remembers those places and looks there first.
 */
final class Bookmarks implements Finder {
    private static final int SLOT_BITS = 16;

    private final StoredColumn sorted;

    /** For the batches whose targets do not rise. */
    private final Finder other;

    /** By a hash of the range's start. A place that belongs to another range only costs time. */
    private final int[] places = new int[1 << SLOT_BITS];

    Bookmarks(StoredColumn sorted, Finder other) {
        this.sorted = sorted;
        this.other = other;
    }

    /** Whether this can beat searching a batch at once, for targets in so many different ranges. */
    static boolean suit(Job job, Column sorted, Column targets, long ranges) {
        return sorted instanceof StoredColumn
                && ranges <= 1 << (SLOT_BITS - 2)
                && targets.rows() > job.tuning().morselRows()
                && targets.rows() >= sorted.rows() / 16
                && hasPlainOrder(job, sorted);
    }

    /** Whether the values compare as their bits do, and no difference of two overflows. */
    static boolean hasPlainOrder(Job job, Column column) {
        if (column.type().isText() || column.type().isDouble()) {
            return false;
        }
        Bounds bounds = Columns.bounds(job, column);
        return !bounds.missing() && bounds.min() > Long.MIN_VALUE / 2 && bounds.max() < Long.MAX_VALUE / 2;
    }

    @Override
    public void firstAbove(
            long firstRow, Batch targets, boolean orEqual, Ranges.Some ranges, long[] found, Batch scratch) {
        if (!mostlyRise(targets)) {
            other.firstAbove(firstRow, targets, orEqual, ranges, found, scratch);
            return;
        }
        for (int i = 0; i < targets.size; i++) {
            long limit = orEqual ? below(targets.values[i]) : targets.values[i];
            found[i] = fromBookmark(limit, ranges.from()[i], ranges.to()[i]);
        }
    }

    @Override
    public void findEqual(long firstRow, Batch targets, Ranges.Some outer, Ranges.Some equal, Batch scratch) {
        if (!mostlyRise(targets)) {
            other.findEqual(firstRow, targets, outer, equal, scratch);
            return;
        }
        for (int i = 0; i < targets.size; i++) {
            long target = targets.values[i];
            equal.from()[i] = fromBookmark(below(target), outer.from()[i], outer.to()[i]);
            equal.to()[i] = firstAbove(target, equal.from()[i], outer.to()[i]);
        }
    }

    /** The least number may stay as it is, since no sorted value is near it. */
    private static long below(long target) {
        return Math.max(target, Long.MIN_VALUE + 1) - 1;
    }

    /** In a table that is sorted by its key first, the times fall once for each key. */
    private static boolean mostlyRise(Batch targets) {
        int falls = 0;
        for (int i = 1; i < targets.size; i++) {
            falls += targets.values[i] < targets.values[i - 1] ? 1 : 0;
        }
        return !targets.hasMissing && falls <= targets.size / 8;
    }

    private long fromBookmark(long limit, long from, long to) {
        int slot = (int) (KeyTable.mix(from) >>> (64 - SLOT_BITS));
        long start = Math.min(to, places[slot]);
        long found = firstAbove(limit, start <= from || sorted.get(start - 1) > limit ? from : start, to);
        places[slot] = (int) found;
        return found;
    }

    /** Takes ever longer steps, and then halves the last one. */
    private long firstAbove(long limit, long from, long to) {
        long low = from;
        long high = from;
        for (long step = 1; high < to && sorted.get(high) <= limit; step *= 2) {
            low = high + 1;
            high = Math.min(to, high + step);
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (sorted.get(middle) <= limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
