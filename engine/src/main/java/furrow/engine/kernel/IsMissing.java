package furrow.engine.kernel;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.task.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests for missing values, and in doubles also for NaN. Negated, it tests for all others. */
public record IsMissing(boolean doubles, boolean negated) implements Kernel.Test {
    private static final long INFINITY = doubleToRawLongBits(Double.POSITIVE_INFINITY);

    /** The rows of a column that hold a value other than NaN. */
    public static Column presentRows(Job job, Column column) {
        Kernel present = new IsMissing(column.type().isDouble(), true);
        return RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, present, column));
    }

    /** Whether doubles within these bounds may be NaN. */
    public static boolean allowsNaN(@Nullable Bounds doubles) {
        return doubles == null || doubles.max() > INFINITY || doubles.min() < ~INFINITY;
    }

    /** Makes missing the rows of a batch where the doubles are NaN. */
    public static void markNaN(long[] doubles, Batch batch) {
        long[] mask = batch.child(0).values;
        if (batch.masks().notANumber(doubles, batch.words(), mask)) {
            batch.clipMask(mask);
            for (int word = 0; word < batch.words(); word++) {
                batch.missing[word] |= mask[word];
                batch.hasMissing |= mask[word] != 0;
            }
        }
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        if (doubles && in[0].packing.width() == Long.BYTES) {
            markNaN(in[0].values, in[0]);
        }
        for (int word = 0; word < out.words(); word++) {
            out.values[word] = negated ? ~in[0].missing[word] : in[0].missing[word];
        }
    }

    @Override
    public Form inputForm() {
        return Form.PACKED;
    }

    @Override
    public boolean seesMissing() {
        return true;
    }

    @Override
    public Bounds bounds(List<Bounds> in) {
        boolean may = in.getFirst().missing() || (doubles && allowsNaN(in.getFirst()));
        long otherwise = negated ? 1 : 0;
        return may ? new Bounds(0, 1, false) : new Bounds(otherwise, otherwise, false);
    }
}
