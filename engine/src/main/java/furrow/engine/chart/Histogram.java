package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.Arrays;

/** How many rows lie in each bin. */
@Api
public final class Histogram extends Reduction<Histogram> {
    private final Column column;
    private final Bins bins;
    private final long[] counts;
    private final int[] located = new int[Batch.ROWS];

    private Histogram(Column column, Bins bins) {
        this.column = column;
        this.bins = bins;
        counts = new long[bins.count() + 1];
    }

    public static Histogram of(Job job, Column column, Bins bins) {
        return run(job, "count by bin", () -> new Histogram(column, bins), column);
    }

    public Bins bins() {
        return bins;
    }

    public long count(int bin) {
        return counts[bin];
    }

    /** The rows in all bins together. */
    public long rows() {
        return Arrays.stream(counts, 0, bins.count()).sum();
    }

    @Override
    long size() {
        return bins.count();
    }

    @Override
    boolean settle(long from, long to) {
        Bounds block = column.bounds(from, to);
        if (block != null
                && !block.missing()
                && bins.range().contains(block.min())
                && bins.of(block.min()) == bins.of(block.max())
                // The negative zero sorts below an edge at zero, but counts above it.
                && block.max() != -1) {
            counts[bins.of(block.min())] += to - from;
            return true;
        }
        return bins.range().excludes(block);
    }

    @Override
    void add(Batch[] keys) {
        bins.locate(keys[0], located);
        for (int i = 0, size = keys[0].size; i < size; i++) {
            counts[located[i]]++;
        }
    }

    @Override
    void merge(Histogram later) {
        Arrays.setAll(counts, bin -> counts[bin] + later.counts[bin]);
    }
}
