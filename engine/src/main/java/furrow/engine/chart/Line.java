package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lines through the rows in the order of x, and then of the table. For each bin they keep where the line enters and
 * leaves and how low and high it gets. With a bin for each pixel that draws the same picture as all rows would, and with
 * a bin for each period it is a candle.
 */
@Api
public final class Line extends Reduction<Line> {
    private static final int ROWS = 0;
    private static final int FIRST_X = 1;
    private static final int FIRST_Y = 2;
    private static final int LAST_X = 3;
    private static final int LAST_Y = 4;
    private static final int LOW = 5;
    private static final int HIGH = 6;
    private static final int WIDTH = 8;

    private final Cells cells;
    private final Cells.Finder finder;
    private final Range allowed;
    private final long[] state;

    /** A line within one bin, as keys. */
    public record Stretch(long rows, long firstX, long firstY, long lastX, long lastY, long low, long high) {}

    private Line(Cells cells, Range allowed) {
        this.cells = cells;
        this.allowed = allowed;
        finder = cells.new Finder();
        state = new long[WIDTH * cells.size()];
    }

    /** A line for each choice of a part from each split. Rows whose y is not in the allowed range are left out. */
    public static Line of(Job job, Binned x, List<Split> splits, Column y, Range allowed) {
        Cells cells = new Cells(Stream.concat(Stream.of(x), splits.stream()).toList());
        return run(job, "keep each bin's extremes", () -> new Line(cells, allowed), cells.columnsAnd(List.of(y)));
    }

    /** The stretch in a bin and a part of each split, unless it has no rows. */
    public Optional<Stretch> stretch(int... places) {
        int at = WIDTH * cells.of(places);
        return state[at + ROWS] == 0
                ? Optional.empty()
                : Optional.of(new Stretch(
                        state[at + ROWS],
                        state[at + FIRST_X],
                        state[at + FIRST_Y],
                        state[at + LAST_X],
                        state[at + LAST_Y],
                        state[at + LOW],
                        state[at + HIGH]));
    }

    @Override
    long size() {
        return cells.size();
    }

    @Override
    boolean settle(long from, long to) {
        return cells.excludes(from, to);
    }

    @Override
    void add(Batch[] batches) {
        Batch ys = batches[batches.length - 1];
        Range.toKeys(ys, allowed.type());
        take(finder.findPresent(batches), batches[0].values, ys.values, ys.size);
    }

    private void take(int[] found, long[] xs, long[] ys, int size) {
        long least = allowed.first();
        long greatest = allowed.last();
        for (int i = 0; i < size; i++) {
            long y = ys[i];
            if (y >= least && y <= greatest) {
                take(WIDTH * found[i], 1, xs[i], y, xs[i], y, y, y);
            }
        }
    }

    private void take(int at, long rows, long firstX, long firstY, long lastX, long lastY, long low, long high) {
        boolean fresh = state[at + ROWS] == 0;
        state[at + ROWS] += rows;
        if (fresh || firstX < state[at + FIRST_X]) {
            state[at + FIRST_X] = firstX;
            state[at + FIRST_Y] = firstY;
        }
        if (fresh || lastX >= state[at + LAST_X]) {
            state[at + LAST_X] = lastX;
            state[at + LAST_Y] = lastY;
        }
        if (fresh || low < state[at + LOW]) {
            state[at + LOW] = low;
        }
        if (fresh || high > state[at + HIGH]) {
            state[at + HIGH] = high;
        }
    }

    @Override
    void merge(Line later) {
        long[] next = later.state;
        for (int at = 0; at < next.length; at += WIDTH) {
            if (next[at + ROWS] > 0) {
                take(
                        at,
                        next[at + ROWS],
                        next[at + FIRST_X],
                        next[at + FIRST_Y],
                        next[at + LAST_X],
                        next[at + LAST_Y],
                        next[at + LOW],
                        next[at + HIGH]);
            }
        }
    }
}
