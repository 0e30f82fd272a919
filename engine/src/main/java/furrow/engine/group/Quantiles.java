package furrow.engine.group;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.sort.Partitions;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongToDoubleFunction;

/** Quantiles by group, interpolated between neighbouring values as R does by default. */
public final class Quantiles {
    private final Job job;
    private final Column arranged;
    private final double[] probabilities;
    private final boolean skipMissing;

    private Quantiles(Job job, Column arranged, double[] probabilities, boolean skipMissing) {
        this.job = job;
        this.arranged = arranged;
        this.probabilities = probabilities;
        this.skipMissing = skipMissing;
    }

    /** For each group in turn, one row for each probability. */
    public static Column of(Job job, Groups groups, Column doubles, double[] probabilities, boolean skipMissing) {
        // Moving the values themselves spares a cache miss for each, which fetching them by row number costs.
        Partitions moved = groups.count() > 1 && Runs.takeOnePass(job, groups.rows(), groups.count())
                ? Partitions.ofDoubles(job, Columns.flatten(job, groups.ids(job)), doubles, groups.count() - 1)
                : null;
        Runs runs = moved == null ? groups.runs(job) : new Runs(new SequenceColumn(0, groups.rows()), moved.starts());
        Quantiles quantiles =
                new Quantiles(job, runs.arrange(moved == null ? doubles : moved.doubles()), probabilities, skipMissing);
        ColumnWriter result = new ColumnWriter(job, DataType.DOUBLE, groups.count() * probabilities.length, null, null);
        long mostOnHeap = 16L * job.tuning().localSortRows();
        Map<Long, Column> giants = new ConcurrentHashMap<>();
        runs.forEachSlice(job, (firstGroup, starts) -> {
            // A slice ends with the group that fills it, so only its last group can be a giant.
            int count = starts.length - 1;
            long lastSize = starts[count] - starts[count - 1];
            if (lastSize > mostOnHeap) {
                count--;
                giants.put(firstGroup + count, GatheredColumn.slice(quantiles.arranged, starts[count], lastSize));
            }
            quantiles.select(starts, count, result.appender(firstGroup * probabilities.length));
        });
        giants.forEach(
                (group, values) -> quantiles.selectInParallel(values, result.appender(group * probabilities.length)));
        return result.finish();
    }

    private void select(long[] starts, int groups, ColumnWriter.Appender out) {
        long first = starts[0];
        double[] values = new double[(int) (starts[groups] - first)];
        Morsels.scan(job, arranged, first, starts[groups], (at, batch) -> {
            batch.fillMissing(doubleToRawLongBits(Double.NaN));
            for (int i = 0; i < batch.size; i++) {
                values[(int) (at - first) + i] = batch.doubleAt(i);
            }
        });
        for (int group = 0; group < groups; group++) {
            int from = (int) (starts[group] - first);
            int to = dropNaN(values, from, (int) (starts[group + 1] - first));
            emit(
                    starts[group + 1] - starts[group],
                    to - from,
                    rank -> select(values, from, to, from + (int) rank),
                    out);
        }
        out.flush();
    }

    private void selectInParallel(Column values, ColumnWriter.Appender out) {
        Ranking ranking = new Ranking(job, Columns.flatten(job, values), probabilities.length);
        emit(values.rows(), ranking.present(), ranking::valueOf, out);
        out.flush();
    }

    private void emit(long rows, long present, LongToDoubleFunction valueOfRank, ColumnWriter.Appender out) {
        for (double probability : probabilities) {
            if (present == 0 || (present < rows && !skipMissing)) {
                out.addMissing();
                continue;
            }
            out.add(doubleToRawLongBits(interpolate(present, probability, valueOfRank)));
        }
    }

    /** The rank, counted from 1, of the first of so many values that a share of them reach. */
    public static long rankAt(long count, double share) {
        // 100 * 0.07 is a little more than 7.
        double nearest = Math.rint(count * share);
        return Math.max(1, (long) (nearest / count == share ? nearest : Math.ceil(count * share)));
    }

    /** The quantile of so many values, whose ranks count from 0. */
    public static double interpolate(long count, double probability, LongToDoubleFunction valueOfRank) {
        double rank = (count - 1) * probability;
        double fraction = rank - Math.floor(rank);
        double low = valueOfRank.applyAsDouble((long) rank);
        double high = fraction == 0 ? low : valueOfRank.applyAsDouble((long) rank + 1);
        return low == high ? low : (1 - fraction) * low + fraction * high;
    }

    private static int dropNaN(double[] values, int from, int to) {
        int end = from;
        for (int i = from; i < to; i++) {
            values[end] = values[i];
            end += Double.isNaN(values[i]) ? 0 : 1;
        }
        return end;
    }

    /** Quickselect: rearranges the values just enough to find the one that sorting would put at an index. */
    private static double select(double[] values, int first, int end, int index) {
        int from = first;
        int to = end;
        for (int round = 0; to - from > 1; round++) {
            if (round == 64) {
                Arrays.sort(values, from, to);
                break;
            }
            double pivot = values[round == 0 ? index : (from + to) >>> 1];
            int split = moveBelow(values, from, to, pivot);
            if (index < split) {
                to = split;
            } else if (split > from) {
                from = split;
            } else {
                // The pivot is the least value, so its copies are split off, or there would be no progress.
                from = pivot == Double.POSITIVE_INFINITY ? to : moveBelow(values, from, to, Math.nextUp(pivot));
                if (index < from) {
                    break;
                }
            }
        }
        return values[index];
    }

    /** Moves the values below the pivot to the front and returns where they end. A branch would mispredict. */
    private static int moveBelow(double[] values, int from, int to, double pivot) {
        int split = from;
        for (int i = from; i < to; i++) {
            double value = values[i];
            values[i] = values[split];
            values[split] = value;
            split += value < pivot ? 1 : 0;
        }
        return split;
    }
}
