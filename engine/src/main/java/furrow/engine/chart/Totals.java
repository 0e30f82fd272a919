package furrow.engine.chart;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;

/** How many rows each cell of some crossed divisions has, and a measure of them. */
@Api
public final class Totals extends Reduction<Totals> {
    private final Cells cells;
    private final Cells.Finder finder;
    private final Measure measure;
    private final long[] rows;
    private final long[] missing;
    private final double[] sums;

    private Totals(Cells cells, Measure measure) {
        this.cells = cells;
        this.measure = measure;
        finder = cells.new Finder();
        rows = new long[cells.size()];
        missing = new long[measure.doubles() == null ? 0 : cells.size()];
        sums = new double[missing.length];
    }

    public static Totals of(Job job, List<? extends Division> divisions, Measure measure) {
        Cells cells = new Cells(divisions);
        return run(
                job,
                measure.doubles() == null ? "count by bin" : "sum by bin",
                () -> new Totals(cells, measure),
                cells.columnsAnd(measure.doubles() == null ? List.of() : List.of(measure.doubles())));
    }

    /** The rows in a part of each division. */
    public long rows(int... parts) {
        return rows[cells.of(parts)];
    }

    /** Those of the {@link #rows} that have a value to measure. */
    public long measured(int... parts) {
        int cell = cells.of(parts);
        return rows[cell] - (measure.doubles() == null ? 0 : missing[cell]);
    }

    /** The measure in a part of each division. A mean of no values is NaN. */
    public double value(int... parts) {
        int cell = cells.of(parts);
        return measure.doubles() == null
                ? (double) rows[cell]
                : measure.isMean() ? sums[cell] / (double) measured(parts) : sums[cell];
    }

    @Override
    long size() {
        return rows.length;
    }

    @Override
    boolean settle(long from, long to) {
        int cell = cells.settle(from, to);
        if (cell != Division.UNKNOWN && measure.doubles() == null) {
            rows[cell] += to - from;
            return true;
        }
        return cell == cells.discarded();
    }

    @Override
    void add(Batch[] batches) {
        int[] found = finder.find(batches);
        if (measure.doubles() == null) {
            count(found, batches[0].size);
        } else {
            Batch values = batches[batches.length - 1];
            values.fillMissing(doubleToRawLongBits(Double.NaN));
            sum(found, values.values, values.size);
        }
    }

    private void count(int[] found, int size) {
        for (int i = 0; i < size; i++) {
            rows[found[i]]++;
        }
    }

    private void sum(int[] found, long[] bits, int size) {
        for (int i = 0; i < size; i++) {
            double value = longBitsToDouble(bits[i]);
            rows[found[i]]++;
            if (Double.isNaN(value)) {
                missing[found[i]]++;
            } else {
                sums[found[i]] += value;
            }
        }
    }

    @Override
    void merge(Totals later) {
        Arrays.setAll(rows, cell -> rows[cell] + later.rows[cell]);
        Arrays.setAll(missing, cell -> missing[cell] + later.missing[cell]);
        Arrays.setAll(sums, cell -> sums[cell] + later.sums[cell]);
    }
}
