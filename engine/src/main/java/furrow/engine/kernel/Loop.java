package furrow.engine.kernel;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** The pattern that {@link Loops} copies: applies one operation to every row. */
final class Loop implements Kernel {
    private final Object operation;

    Loop(Object operation) {
        this.operation = operation;
    }

    @Override
    @SuppressWarnings("IfChainToSwitch") // A pattern switch would be linked anew in every copy.
    public void apply(Batch[] in, Batch out) {
        // An operation on doubles gives NaN where one on integers would fail.
        boolean mayFail = !(operation instanceof DoubleUnaryOperator || operation instanceof DoubleBinaryOperator);
        if (out.hasMissing && mayFail && !standInForMissing(in, out)) {
            return;
        }
        long[] first = in[0].values;
        long[] last = in[in.length - 1].values;
        if (operation instanceof LongUnaryOperator unary) {
            run(unary, first, out.values, out.size);
        } else if (operation instanceof LongBinaryOperator binary) {
            run(binary, first, last, out.values, out.size);
        } else if (operation instanceof DoubleUnaryOperator unary) {
            run(unary, first, out.values, out.size);
        } else if (operation instanceof DoubleBinaryOperator binary) {
            run(binary, first, last, out.values, out.size);
        } else {
            run((Loops.LongTernaryOperator) operation, first, in[1].values, last, out.values, out.size);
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

    private static void run(DoubleUnaryOperator operation, long[] x, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = doubleToRawLongBits(operation.applyAsDouble(longBitsToDouble(x[i])));
        }
    }

    private static void run(DoubleBinaryOperator operation, long[] x, long[] y, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = doubleToRawLongBits(operation.applyAsDouble(longBitsToDouble(x[i]), longBitsToDouble(y[i])));
        }
    }
}
