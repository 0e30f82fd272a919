package furrow.engine.group;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Batches;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;

/** Groups keys of a small range, which serve as slots themselves. It has only to find where each first appears. */
final class DirectGrouping {
    /** Dense keys have usually all appeared within this many rows a slot, and the rest need not be read. */
    private static final int ROWS_A_SLOT = 16;

    private static final int MOST_SLICES = 8;
    private static final int MOST_WORDS = 1 << 20;
    private static final int NONE = -1;

    private final Job job;
    private final Column keys;
    private final long[] firstRows;
    private int seen;

    private DirectGrouping(Job job, Column keys, int slots) {
        this.job = job;
        this.keys = keys;
        firstRows = new long[slots];
        Arrays.fill(firstRows, keys.rows());
    }

    static Groups of(Job job, Column keys, int slots) {
        DirectGrouping search = new DirectGrouping(job, keys, slots);
        long from = 0;
        for (long step = (long) ROWS_A_SLOT * slots + Batch.ROWS;
                from < keys.rows() && search.seen < slots;
                step *= 8) {
            long to = Math.min(keys.rows(), from + Math.min(step, Integer.MAX_VALUE));
            search.look(from, to);
            from = to;
        }
        if (slots > Batch.ROWS && from / 64 <= Math.min(slots, MOST_WORDS)) {
            Column firstRows = ArrayColumn.of(DataType.INTEGER, search.firstRowsInOrder(from));
            return new Groups(
                    new Groups.Slots(keys, slots, Columns.copy(job, GatheredColumn.of(keys, firstRows))), firstRows);
        }
        Column first = ArrayColumn.of(DataType.INTEGER, search.firstRows);
        Column order = Sort.orderByKeys(job, List.of(new Key(first, keys.rows())));
        Column slotOfGroup = GatheredColumn.slice(order, 0, search.seen);
        Column firstRows = Columns.copy(job, GatheredColumn.of(first, slotOfGroup));
        return new Groups(new Groups.Slots(keys, slots, slotOfGroup), firstRows);
    }

    /** With a bit for each of the rows that were looked at, which for many slots is quicker than a sort. */
    private long[] firstRowsInOrder(long looked) {
        long[] bits = new long[(int) (looked >>> 6) + 1];
        for (long row : firstRows) {
            // A slot that never appeared marks the row after the last.
            long at = Math.min(row, looked);
            bits[(int) (at >>> 6)] |= 1L << at;
        }
        long[] ordered = new long[seen];
        int count = 0;
        for (int word = 0; count < seen; word++) {
            for (long rest = bits[word]; rest != 0 && count < seen; rest &= rest - 1) {
                ordered[count++] = 64L * word + Long.numberOfTrailingZeros(rest);
            }
        }
        return ordered;
    }

    private void look(long from, long to) {
        long worthwhile = (to - from) / Math.max(job.tuning().morselRows(), 2L * firstRows.length);
        int[][] slices = new int[Math.clamp(worthwhile, 1, Math.min(MOST_SLICES, job.threads()))][];
        job.forEach(
                slices.length,
                k -> slices[k] =
                        firstOffsets(from, (to - from) * k / slices.length, (to - from) * (k + 1) / slices.length));
        for (int[] offsets : slices) {
            adopt(from, offsets);
        }
    }

    /** Goes backward and lets each row overwrite its slot, which takes no comparison. */
    private int[] firstOffsets(long origin, long from, long to) {
        int[] offsets = new int[firstRows.length];
        Arrays.fill(offsets, NONE);
        Batches.lend(to - from, batch -> {
            for (long end = to; end > from; end -= batch.size) {
                job.monitor().checkCancelled();
                long start = Math.max(from, end - Batch.ROWS);
                keys.read(origin + start, (int) (end - start), batch);
                overwrite(batch.values, batch.stretchEnd(0) == batch.size ? 1 : batch.size, (int) start, offsets);
            }
        });
        return offsets;
    }

    private static void overwrite(long[] slots, int size, int first, int[] offsets) {
        for (int i = size - 1; i >= 0; i--) {
            offsets[(int) slots[i]] = first + i;
        }
    }

    private void adopt(long origin, int[] offsets) {
        long unseen = keys.rows();
        int found = 0;
        for (int slot = 0; slot < offsets.length; slot++) {
            // Without a branch, which would mispredict if only some keys have appeared.
            long row = ((origin + offsets[slot]) | (offsets[slot] >> 31)) & Long.MAX_VALUE;
            firstRows[slot] = Math.min(firstRows[slot], row);
            found += (int) ((firstRows[slot] - unseen) >>> 63);
        }
        seen = found;
    }
}
