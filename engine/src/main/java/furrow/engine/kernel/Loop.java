package furrow.engine.kernel;

import furrow.engine.column.Batch;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;

/** The pattern that {@link Loops} copies: applies one operation to every row. */
final class Loop implements Kernel {
    private final Object operation;

    Loop(Object operation) {
        this.operation = operation;
    }

    @Override
    public Form inputForm() {
        boolean doubles = operation instanceof DoubleUnaryOperator || operation instanceof DoubleBinaryOperator;
        return doubles ? Form.DOUBLES : Form.VALUES;
    }

    @Override
    public Form outputForm() {
        return operation instanceof LongToDoubleFunction ? Form.DOUBLES : inputForm();
    }

    @Override
    @SuppressWarnings("IfChainToSwitch") // A pattern switch would be linked anew in every copy.
    public void apply(Batch[] in, Batch out) {
        // An operation that gives doubles gives NaN where one on integers would fail.
        if (out.hasMissing && outputForm() == Form.VALUES && !standInForMissing(in, out)) {
            return;
        }
        Batch first = in[0];
        Batch last = in[in.length - 1];
        if (operation instanceof LongUnaryOperator unary) {
            // Neighbours in a time series often share their day.
            int differing = out.size > 0 && first.stretchEnd(0) == out.size ? 1 : out.size;
            run(unary, first.values, out.values, differing);
            Arrays.fill(out.values, differing, out.size, out.values[0]);
        } else if (operation instanceof LongBinaryOperator binary) {
            run(binary, first.values, last.values, out.values, out.size);
        } else if (operation instanceof LongToDoubleFunction conversion) {
            run(conversion, first.values, out.doubles(), out.size);
        } else if (operation instanceof DoubleUnaryOperator unary) {
            run(unary, first.doubles(), out.doubles(), out.size);
        } else if (operation instanceof DoubleBinaryOperator binary) {
            run(binary, first.doubles(), last.doubles(), out.doubles(), out.size);
        } else {
            run((Loops.LongTernaryOperator) operation, first.values, in[1].values, last.values, out.values, out.size);
        }
    }

    /** Gives missing rows the inputs of a present row, if there is one, so that they cannot fail on their own. */
    private static boolean standInForMissing(Batch[] in, Batch out) {
        for (int row = 0; row < out.size; row++) {
            if (!out.isMissing(row)) {
                for (Batch input : in) {
                    input.addMissing(out);
                    input.fillMissing(input.values[row]);
                }
                return true;
            }
        }
        return false;
    }

    private static void run(LongUnaryOperator operation, long[] x, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = operation.applyAsLong(x[i]);
        }
    }

    private static void run(LongBinaryOperator operation, long[] x, long[] y, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = operation.applyAsLong(x[i], y[i]);
        }
    }

    private static void run(Loops.LongTernaryOperator operation, long[] x, long[] y, long[] z, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = operation.applyAsLong(x[i], y[i], z[i]);
        }
    }

    private static void run(LongToDoubleFunction operation, long[] x, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = operation.applyAsDouble(x[i]);
        }
    }

    private static void run(DoubleUnaryOperator operation, double[] x, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = operation.applyAsDouble(x[i]);
        }
    }

    private static void run(DoubleBinaryOperator operation, double[] x, double[] y, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = operation.applyAsDouble(x[i], y[i]);
        }
    }
}
