package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import java.util.List;

/** Tests whether integers, times or text codes lie in a closed range, which is empty if {@code low > high}. */
public record Within(long low, long high) implements Kernel.Test {
    public static Column of(Column column, long low, long high) {
        return DerivedColumn.of(DataType.LOGICAL, new Within(low, high), column);
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        in[0].within(low, high, out.values);
    }

    @Override
    public Form inputForm() {
        return Form.PACKED;
    }

    @Override
    public Bounds bounds(List<Bounds> in) {
        Bounds values = in.getFirst();
        boolean some = low <= high && values.min() <= high && values.max() >= low;
        boolean all = some && values.min() >= low && values.max() <= high;
        return new Bounds(all ? 1 : 0, some ? 1 : 0, values.missing());
    }
}
