package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.StoredColumn;
import furrow.engine.group.KeyTable;
import furrow.engine.kernel.Columns;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;

/**
 * Searches for targets that rise, as the times of an as-of join mostly do. Each answer then lies just after the last one
 * in the same range, so one thread remembers those places and looks there first.
 */
final class Bookmarks {
    private static final int SLOT_BITS = 16;

    private final StoredColumn sorted;

    /** By a hash of the range's start. A place that belongs to another range only costs time. */
    private final int[] places = new int[1 << SLOT_BITS];

    Bookmarks(StoredColumn sorted) {
        this.sorted = sorted;
    }

    /** Whether this beats searching a batch at once, for targets in so many different ranges. */
    static boolean suit(Job job, Column sorted, Column targets, long ranges) {
        return sorted instanceof StoredColumn stored
                && !stored.bounds().missing()
                && !sorted.type().isText()
                && !sorted.type().isDouble()
                && ranges <= 1 << (SLOT_BITS - 2)
                && targets.rows() > job.tuning().morselRows()
                && targets.rows() >= sorted.rows() / 16
                && !Columns.bounds(job, targets).missing()
                && Sort.isSorted(job, targets);
    }

    /** Finds in each range the stretch that equals its target, or the empty one where that would stand. */
    void findEqual(Batch targets, Ranges.Some outer, Ranges.Some equal) {
        for (int i = 0; i < targets.size; i++) {
            long target = targets.values[i];
            long from = outer.from()[i];
            long to = outer.to()[i];
            int slot = (int) (KeyTable.mix(from) >>> (64 - SLOT_BITS));
            long start = places[slot];
            if (start <= from || start > to || sorted.get(start - 1) >= target) {
                start = from;
            }
            equal.from()[i] = target == Long.MIN_VALUE ? from : firstAbove(target - 1, start, to);
            equal.to()[i] = firstAbove(target, equal.from()[i], to);
            places[slot] = (int) equal.from()[i];
        }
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
