package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Column;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Guesses from a sample how a table is best charted. What a chart then shows comes from all rows. */
@Api
public final class Likely {
    private static final int SAMPLE = 1 << 14;
    private static final int MOST_SERIES = 250;

    private Likely() {}

    /** Whether a column seems to have at most so many different values. */
    public static boolean hasFew(Job job, Column column, int most) {
        return Grouping.of(job, List.of(Sampling.of(job, column, SAMPLE))).count() <= most;
    }

    /**
     * Whether the rows seem to be several series in x and y, which a column tells apart: x goes back or stands still, or
     * y jumps far less within a series than from row to row.
     */
    public static boolean tellsSeries(Job job, Column column, Column x, Column y) {
        Groups groups = Grouping.of(job, List.of(Sampling.of(job, column, SAMPLE)));
        if (groups.count() < 2 || groups.count() > Math.min(MOST_SERIES, groups.rows() / 2)) {
            return false;
        }
        double[] series = read(job, groups.ids(job));
        double[] xs = read(job, Sampling.of(job, x, SAMPLE));
        double[] ys = read(job, Sampling.of(job, y, SAMPLE));
        return !isMonotone(xs) || 2 * travel(ys, series) < travel(ys, new double[ys.length]);
    }

    private static boolean isMonotone(double[] xs) {
        return IntStream.range(1, xs.length).noneMatch(i -> xs[i] <= xs[i - 1])
                || IntStream.range(1, xs.length).noneMatch(i -> xs[i] >= xs[i - 1]);
    }

    /** How far the lines go up and down. */
    private static double travel(double[] ys, double[] series) {
        double[] last = new double[MOST_SERIES];
        Arrays.fill(last, Double.NaN);
        double sum = 0;
        for (int i = 0; i < ys.length; i++) {
            double step = Math.abs(ys[i] - last[(int) series[i]]);
            sum += Double.isFinite(step) ? step : 0;
            last[(int) series[i]] = ys[i];
        }
        return sum;
    }

    private static double[] read(Job job, Column sample) {
        double[] values = new double[(int) sample.rows()];
        Morsels.scanInOrder(job, Measure.asDoubles(sample), (at, batch) -> {
            for (int i = 0; i < batch.size; i++) {
                values[(int) at + i] = batch.isMissing(i) ? Double.NaN : batch.doubleAt(i);
            }
        });
        return values;
    }
}
