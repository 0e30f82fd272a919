package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.task.Job;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A line through the rows in the order of x, and then of the table. For each bin it keeps where the line enters and
 * leaves and how low and high it gets, which with a bin for each pixel draws the same picture as all rows would.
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

    private final Column x;
    private final Bins bins;
    private final Range finite;
    private final long[] state;
    private final int[] located = new int[Batch.ROWS];

    /** The line within one bin, as keys. */
    public record Stretch(long rows, long firstX, long firstY, long lastX, long lastY, long low, long high) {}

    private Line(Column x, Bins bins, DataType yType) {
        this.x = x;
        this.bins = bins;
        finite = Range.all(yType);
        state = new long[WIDTH * (bins.count() + 1)];
    }

    /** The stretches that have rows, from left to right. Rows without a finite x and y are left out. */
    public static List<Stretch> of(Job job, Column x, Bins bins, Column y) {
        Line line = run(job, "keep each pixel's extremes", () -> new Line(x, bins, y.type()), x, y);
        return IntStream.range(0, bins.count())
                .mapToObj(line::stretch)
                .filter(stretch -> stretch.rows > 0)
                .toList();
    }

    private Stretch stretch(int bin) {
        int at = WIDTH * bin;
        return new Stretch(
                state[at + ROWS],
                state[at + FIRST_X],
                state[at + FIRST_Y],
                state[at + LAST_X],
                state[at + LAST_Y],
                state[at + LOW],
                state[at + HIGH]);
    }

    @Override
    long size() {
        return bins.count();
    }

    @Override
    boolean settle(long from, long to) {
        return bins.range().excludes(x.bounds(from, to));
    }

    @Override
    void add(Batch[] keys) {
        keys[0].addMissing(keys[1]);
        bins.locate(keys[0], located);
        long[] xs = keys[0].values;
        long[] ys = keys[1].values;
        long least = finite.first();
        long greatest = finite.last();
        for (int i = 0, size = keys[0].size; i < size; i++) {
            long y = ys[i];
            if (y >= least && y <= greatest) {
                take(WIDTH * located[i], 1, xs[i], y, xs[i], y, y, y);
            }
        }
    }

    @Override
    void merge(Line later) {
        for (int bin = 0; bin < bins.count(); bin++) {
            Stretch next = later.stretch(bin);
            if (next.rows > 0) {
                take(WIDTH * bin, next.rows, next.firstX, next.firstY, next.lastX, next.lastY, next.low, next.high);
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
}
