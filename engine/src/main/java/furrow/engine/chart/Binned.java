package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;

/** Divides rows by the bin that a column's value lies in. */
@Api
public final class Binned extends Division {
    private final Column column;
    private final Bins bins;

    public Binned(Column column, Bins bins) {
        this.column = column;
        this.bins = bins;
    }

    public Bins bins() {
        return bins;
    }

    @Override
    public int count() {
        return bins.count();
    }

    @Override
    Column column() {
        return column;
    }

    @Override
    int settle(long from, long to) {
        Bounds block = column.bounds(from, to);
        if (bins.range().excludes(block)) {
            return count();
        }
        if (block == null || block.missing()) {
            return UNKNOWN;
        }
        boolean inOne = bins.range().contains(block.min())
                && bins.of(block.min()) == bins.of(block.max())
                // The negative zero sorts below an edge at zero, but counts above it.
                && block.max() != -1;
        return inOne ? bins.of(block.min()) : UNKNOWN;
    }

    /** Leaves the values' keys in the batch. */
    @Override
    void locate(Batch values, int[] parts) {
        Range.toKeys(values, column.type());
        bins.locate(values, parts);
    }
}
