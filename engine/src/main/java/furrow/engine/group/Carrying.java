package furrow.engine.group;

import furrow.engine.column.Batch;

/** Gives each missing row the last value before it in its group, if there is one. */
public final class Carrying implements Runs.GroupScan {
    private long last;
    private boolean seen;

    @Override
    public void run(Batch batch, int from, int to, boolean startsGroup) {
        int first = from;
        seen &= !startsGroup;
        while (!seen && first < to && batch.isMissing(first)) {
            first++;
        }
        if (first == to) {
            return;
        }
        long[] values = batch.values;
        for (int row = batch.nextMissing(first, to); row < to; row = batch.nextMissing(row + 1, to)) {
            values[row] = row == from ? last : values[row - 1];
            batch.missing[row >>> 6] &= ~(1L << row);
        }
        last = values[to - 1];
        seen = true;
    }
}
