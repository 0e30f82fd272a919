package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Places;
import java.util.Arrays;
import java.util.List;

/** Tests whether doubles lie in a closed range of {@link Bounds#ordered} bits. NaN gives a missing value. */
public record DoublesWithin(long low, long high) implements Kernel.Test {
    /** Negative zero is -1 here, and a range has both zeros or neither. */
    public DoublesWithin {
        low = low == 0 ? -1 : low;
        high = high == -1 ? -2 : high;
    }

    /** The same test on the decimals that {@link Columns#counts} gives. */
    public Within onCounts(int places) {
        return new Within(
                Places.firstReaching(low, places),
                high == Long.MAX_VALUE ? high : Places.firstReaching(high + 1, places) - 1);
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        IsMissing.markNaN(in[0].values, in[0]);
        out.addMissing(in[0]);
        if (low > high) {
            Arrays.fill(out.values, 0, out.words(), 0);
        } else {
            out.masks().doublesWithin(in[0].values, out.words(), low, high, out.values);
        }
    }

    @Override
    public Bounds bounds(List<Bounds> in) {
        return new Within(low, high).bounds(in).orMissing(IsMissing.allowsNaN(in.getFirst()));
    }
}
