package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.Places;

/** Gives the double nearest to each integer, or to each decimal with so many places. */
public record ToDouble(int places) implements Kernel {
    @Override
    public void apply(Batch[] in, Batch out) {
        long[] values = in[0].values;
        double[] doubles = out.doubles();
        if (places == 0 || areExact(values, out.size)) {
            Places.toDoubles(in[0], doubles, places);
        } else {

            for (int i = 0; i < out.size; i++) {
                doubles[i] = DataType.decimalToDouble(values[i], places);
            }
        }
    }

    @Override
    public Form outputForm() {
        return Form.DOUBLES;
    }

    /** Dividing two exact doubles rounds once. */
    private static boolean areExact(long[] values, int size) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= values[i] + (1L << 53);
        }
        return bits >>> 54 == 0;
    }
}
