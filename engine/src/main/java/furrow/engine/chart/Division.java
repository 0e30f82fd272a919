package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;

/** A way to put each row into one of some numbered parts, or into none, which has the number {@link #count}. */
@Api
public abstract sealed class Division permits Split, Binned {
    /** What {@link #settle} gives when the rows have to be read. */
    static final int UNKNOWN = -1;

    public abstract int count();

    abstract Column column();

    /** The part that all these rows are in, if their block statistics tell. */
    abstract int settle(long from, long to);

    /** Finds the part of each row from a batch of the {@link #column}. */
    abstract void locate(Batch values, int[] parts);
}
