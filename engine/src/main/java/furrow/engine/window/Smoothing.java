package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import org.jspecify.annotations.Nullable;

/** An exponential moving average. A partition starts at its first value, and rows with a missing input are passed over. */
public final class Smoothing {
    private final double setting;
    private final boolean timesAreDoubles;
    private final long[] starts;
    private int nextPartition;
    private boolean started;
    private double average;
    private long lastTime;

    private Smoothing(double setting, boolean timesAreDoubles, long[] starts) {
        this.setting = setting;
        this.timesAreDoubles = timesAreDoubles;
        this.starts = starts;
    }

    /** Each value has the weight {@code alpha}. The doubles and the result go by position. */
    public static Column byRows(Window window, Column values, double alpha) {
        return smooth(window, values, null, alpha);
    }

    /** What came before loses half its weight in each {@code halfLife}. The columns and the result go by position. */
    public static Column byTime(Window window, Column values, Column times, double halfLife) {
        return smooth(window, values, times, -Math.log(2) / halfLife);
    }

    private static Column smooth(Window window, Column values, @Nullable Column times, double setting) {
        Job job = window.job();
        ColumnWriter writer = new ColumnWriter(job, DataType.DOUBLE, window.rows(), null, null);
        window.runs().forEachSlice(job, (_, starts) -> {
            Smoothing smoothing =
                    new Smoothing(setting, times != null && times.type().isDouble(), starts);
            long end = starts[starts.length - 1];
            Batch moments = new Batch(end - starts[0]);
            Morsels.scan(job, values, starts[0], end, (at, batch) -> {
                if (times != null) {
                    times.read(at, batch.size, moments);
                    batch.addMissing(moments);
                    smoothing.decay(batch, moments);
                }
                smoothing.average(at, batch, times == null ? null : moments);
                writer.write(at, batch);
            });
        });
        return writer.finish();
    }

    /** Replaces each time by the share that the past keeps. That for the first value of a partition goes unused. */
    private void decay(Batch values, Batch times) {
        long last = lastTime;
        for (int i = 0; i < values.size; i++) {
            if (!values.hasMissing || !values.isMissing(i)) {
                long time = times.values[i];
                double gap =
                        timesAreDoubles ? Double.longBitsToDouble(time) - Double.longBitsToDouble(last) : time - last;
                times.setDouble(i, Math.exp(setting * gap));
                last = time;
            }
        }
        lastTime = last;
    }

    private void average(long first, Batch values, @Nullable Batch keptShares) {
        for (int from = 0, to; from < values.size; from = to) {
            for (; starts[nextPartition] <= first + from; nextPartition++) {
                started = false;
            }
            to = (int) Math.min(values.size, starts[nextPartition] - first);
            average(values, keptShares, from, to);
        }
    }

    private void average(Batch values, @Nullable Batch keptShares, int from, int to) {
        double level = average;
        boolean going = started;
        for (int i = from; i < to; i++) {
            if (!values.hasMissing || !values.isMissing(i)) {
                double value = values.doubleAt(i);
                double kept = keptShares == null ? 1 - setting : keptShares.doubleAt(i);
                double alpha = keptShares == null ? setting : 1 - kept;
                // A flat stretch stays exactly flat, and a weight of nothing makes no NaN of an infinity.
                if (!going || kept == 0) {
                    level = value;
                } else if (value != level && alpha != 0) {
                    level = kept * level + alpha * value;
                }
                going = true;
                values.setDouble(i, level);
            }
        }
        average = level;
        started = going;
    }
}
