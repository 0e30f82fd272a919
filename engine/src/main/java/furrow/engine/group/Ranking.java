package furrow.engine.group;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.DoublesWithin;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Finds the doubles of some ranks in a long column. A sample brackets each, so only the values near it are sorted. */
final class Ranking {
    private static final int SAMPLE = 1 << 14;

    /** Beyond so many ranks, sorting everything once is cheaper. */
    private static final int MOST_BRACKETS = 5;

    private static final long LEAST = Bounds.ordered(doubleToRawLongBits(Double.NEGATIVE_INFINITY));
    private static final long GREATEST = Bounds.ordered(doubleToRawLongBits(Double.POSITIVE_INFINITY));

    private final Job job;
    private final Column values;
    private final long present;
    private final double[] sample;

    private long firstRank;
    private Column sorted = new SequenceColumn(0, 0);

    Ranking(Job job, Column values, int ranks) {
        this.job = job;
        this.values = values;
        present = new RowSet(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(true, true), values)).count();
        DoubleStream.Builder drawn = DoubleStream.builder();
        Morsels.scanInOrder(
                job,
                GatheredColumn.of(values, RowNumbers.sample(values.rows(), ranks > MOST_BRACKETS ? 0 : SAMPLE)),
                (_, batch) -> {
                    batch.fillMissing(doubleToRawLongBits(Double.NaN));
                    IntStream.range(0, batch.size).forEach(i -> drawn.add(batch.doubleAt(i) + 0.0));
                });
        sample = drawn.build().filter(value -> !Double.isNaN(value)).sorted().toArray();
    }

    /** How many values are neither missing nor NaN. */
    long present() {
        return present;
    }

    /** Ranks count from 0, among the present values. */
    double valueOf(long rank) {
        int middle = (int) ((double) rank / present * sample.length);
        // Four standard deviations at first.
        for (int margin = 2 * (int) Math.sqrt(sample.length) + 1;
                rank < firstRank || rank >= firstRank + sorted.rows();
                margin *= 16) {
            bracket(
                    middle - margin < 0 ? LEAST : ordered(middle - margin),
                    middle + margin >= sample.length ? GREATEST : ordered(middle + margin));
        }
        return longBitsToDouble(Columns.get(sorted, rank - firstRank));
    }

    private long ordered(int index) {
        return Bounds.ordered(doubleToRawLongBits(sample[index]));
    }

    private void bracket(long low, long high) {
        firstRank = low == LEAST ? 0 : within(LEAST, low - 1).count();
        Column near =
                Columns.flatten(job, GatheredColumn.of(values, within(low, high).rowNumbers()));
        sorted = GatheredColumn.of(near, Sort.order(job, SortKey.ascending(List.of(near))));
    }

    private RowSet within(long low, long high) {
        return new RowSet(job, DerivedColumn.of(DataType.LOGICAL, new DoublesWithin(low, high), values));
    }
}
