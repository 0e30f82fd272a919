package furrow.engine.chart;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds where a column of times has rows, from the earliest and the latest time in slots too short to hold a gap. */
final class Occupancy extends Reduction<Occupancy> {
    private static final int MOST_SLOTS_BITS = 18;

    private final Column times;
    private final Range extent;
    private final long shortest;
    private final int shift;
    private final long[] earliest;
    private final long[] latest;

    private Occupancy(Column times, Range extent, long shortest) {
        this.times = times;
        this.extent = extent;
        this.shortest = shortest;
        long span = extent.last() - extent.first();
        shift = Math.max(
                63 - Long.numberOfLeadingZeros(shortest), 64 - Long.numberOfLeadingZeros(span) - MOST_SLOTS_BITS);
        earliest = new long[(int) (span >>> shift) + 1];
        latest = new long[earliest.length];
        Arrays.fill(earliest, Long.MAX_VALUE);
        Arrays.fill(latest, Long.MIN_VALUE);
    }

    /** The stretches with rows, in order. From one to the next is at least {@code shortest}. */
    static List<Range> runs(Job job, Column times, Range extent, long shortest) {
        Occupancy found = run(job, "find the gaps", () -> new Occupancy(times, extent, shortest), List.of(times));
        List<Range> runs = new ArrayList<>();
        for (int slot = 0; slot < found.earliest.length; slot++) {
            long first = found.earliest[slot];
            if (first <= found.latest[slot]) {
                boolean joins = !runs.isEmpty() && first - runs.getLast().last() < shortest;
                runs.add(new Range(times.type(), joins ? runs.removeLast().first() : first, found.latest[slot]));
            }
        }
        return runs;
    }

    @Override
    long size() {
        return earliest.length;
    }

    @Override
    boolean settle(long from, long to) {
        Bounds block = times.bounds(from, to);
        return block != null && takeIfShort(block);
    }

    /** Rows that lie closer together than a gap is long are known by their two ends. */
    private boolean takeIfShort(Bounds rows) {
        boolean isShort =
                extent.contains(rows.min()) && extent.contains(rows.max()) && rows.max() - rows.min() < shortest;
        if (isShort) {
            take(rows.min());
            take(rows.max());
        }
        return isShort || rows.isEmpty();
    }

    @Override
    void add(Batch[] batches) {
        Batch batch = batches[0];
        // Finding the bounds also gives the missing rows the time of another.
        if (!takeIfShort(Bounds.of(batch, false))) {
            for (int i = 0; i < batch.size; i++) {
                take(batch.values[i]);
            }
        }
    }

    private void take(long time) {
        int slot = (int) ((time - extent.first()) >>> shift);
        earliest[slot] = Math.min(earliest[slot], time);
        latest[slot] = Math.max(latest[slot], time);
    }

    @Override
    void merge(Occupancy later) {
        Arrays.setAll(earliest, slot -> Math.min(earliest[slot], later.earliest[slot]));
        Arrays.setAll(latest, slot -> Math.max(latest[slot], later.latest[slot]));
    }
}
