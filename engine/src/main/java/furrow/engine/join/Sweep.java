package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.Morsels;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;

/**
 * Merges two tables that are both in the order of time, whatever their keys. It counts each group's rows of x as it passes
 * them, and a count is a position. So neither side's times need to be laid out by group.
 */
final class Sweep implements Finder {
    private static final int MOST_GROUPS = 1 << 18;

    private final Job job;
    private final SharedKeys.Layout layout;
    private final Column times;
    private final Batch xTimes;
    private final Batch xIds;

    /** For each group, the position of its first row that has not been passed. */
    private final int[] next;

    /** The row of x that the batches start with, and the first one in them that has not been passed. */
    private long xRow;

    private int xIndex;
    private long iRow = Long.MAX_VALUE;

    Sweep(Job job, SharedKeys.Layout layout, Column times) {
        this.job = job;
        this.layout = layout;
        this.times = times;
        xTimes = new Batch(times.rows());
        xIds = new Batch(times.rows());
        next = new int[(int) layout.runs().count()];
    }

    static boolean suits(Job job, SharedKeys.Layout layout, Condition condition) {
        Column targets = condition.i();
        return layout.cameSorted()
                && layout.runs().count() <= Math.min(MOST_GROUPS, job.tuning().directSlots())
                && targets.rows() >= condition.x().rows() / 16
                && Bookmarks.hasPlainOrder(job, condition.x())
                && Bookmarks.hasPlainOrder(job, targets)
                && Sort.isSorted(job, targets);
    }

    @Override
    public void firstAbove(
            long firstRow, Batch targets, boolean orEqual, Ranges.Some ranges, long[] found, Batch scratch) {
        if (firstRow < iRow) {
            rewind();
        }
        iRow = firstRow;
        layout.keys().iIds().read(firstRow, targets.size, scratch);
        long[] positions = scratch.child(0).values;
        int done = 0;
        while (done < targets.size && (xIndex < xTimes.size || load())) {
            done = merge(targets.values, scratch.values, orEqual ? 0 : 1, done, targets.size, positions);
        }
        for (; done < targets.size; done++) {
            positions[done] = next[(int) scratch.values[done]];
        }
        for (int i = 0; i < targets.size; i++) {
            found[i] = Math.max(ranges.from()[i], Math.min(ranges.to()[i], positions[i]));
        }
    }

    /** Goes on until one side's batch is used up. It has no branch, since which side is next cannot be predicted. */
    private int merge(long[] targets, long[] iIds, long reach, int first, int size, long[] positions) {
        long[] values = xTimes.values;
        long[] ids = xIds.values;
        int[] counts = next;
        int i = first;
        int x = xIndex;
        int end = xTimes.size;
        if (values[end - 1] < targets[i] + reach) {
            for (; x < end; x++) {
                counts[(int) ids[x]]++;
            }
        }
        while (i < size && x < end) {
            int passed = (int) ((values[x] - targets[i] - reach) >>> 63);
            positions[i] = counts[(int) iIds[i]];
            counts[(int) ids[x]] += passed;
            x += passed;
            i += 1 - passed;
        }
        xIndex = x;
        return i;
    }

    private void rewind() {
        Morsels.scan(job, layout.runs().starts(), 0, next.length, (at, starts) -> {
            for (int i = 0; i < starts.size; i++) {
                next[(int) at + i] = (int) starts.values[i];
            }
        });
        xRow = 0;
        xIndex = 0;
        xTimes.reset(0);
    }

    private boolean load() {
        int count = (int) Math.min(Batch.ROWS, times.rows() - xRow - xTimes.size);
        if (count > 0) {
            job.monitor().checkCancelled();
            xRow += xTimes.size;
            xIndex = 0;
            times.read(xRow, count, xTimes);
            layout.keys().xIds().read(xRow, count, xIds);
        }
        return count > 0;
    }
}
