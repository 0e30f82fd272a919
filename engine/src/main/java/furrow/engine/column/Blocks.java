package furrow.engine.column;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/** The least value, the greatest value and the missing count of each block of a column's rows. */
public final class Blocks {
    public static final int ROWS = 1 << 16;

    private final long[] statistics;

    /** Takes three numbers a block, as {@link #toArray} gives them. */
    public Blocks(long[] statistics) {
        this.statistics = statistics;
    }

    /** Blocks that have seen no value yet. */
    public static Blocks forRows(long rows) {
        long[] statistics = new long[Math.toIntExact(3 * Math.ceilDiv(rows, ROWS))];
        for (int at = 0; at < statistics.length; at += 3) {
            statistics[at] = Long.MAX_VALUE;
            statistics[at + 1] = Long.MIN_VALUE;
        }
        return new Blocks(statistics);
    }

    /** Blocks that claim only these bounds, for values that were not measured as they were written. */
    public static Blocks within(long rows, Bounds bounds) {
        long[] block = {bounds.min(), bounds.max(), bounds.missing() ? 1 : 0};
        long[] statistics = new long[Math.toIntExact(3 * Math.ceilDiv(rows, ROWS))];
        Arrays.setAll(statistics, at -> block[at % 3]);
        return new Blocks(statistics);
    }

    /** Accounts for some rows whose values lie within known bounds. Rows that straddle two blocks count in both. */
    public void add(long row, int count, Bounds bounds, int missing) {
        synchronized (this) {
            for (int at = offset(row); count > 0 && at <= offset(row + count - 1); at += 3) {
                statistics[at] = Math.min(statistics[at], bounds.min());
                statistics[at + 1] = Math.max(statistics[at + 1], bounds.max());
                statistics[at + 2] += missing;
            }
        }
    }

    public Bounds bounds(long from, long to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long missing = 0;
        for (int at = offset(from); from < to && at <= offset(to - 1); at += 3) {
            min = Math.min(min, statistics[at]);
            max = Math.max(max, statistics[at + 1]);
            missing += statistics[at + 2];
        }
        return new Bounds(min, max, missing > 0);
    }

    /** Those of the counts of doubles that have so many places. */
    Blocks counted(int places) {
        long[] counts = statistics.clone();
        for (int at = 0; at < counts.length; at += 3) {
            Bounds own = requireNonNull(Places.counted(new Bounds(counts[at], counts[at + 1], false), places));
            counts[at] = own.min();
            counts[at + 1] = own.max();
        }
        return new Blocks(counts);
    }

    public long[] toArray() {
        return statistics.clone();
    }

    private static int offset(long row) {
        return 3 * (int) (row / ROWS);
    }
}
