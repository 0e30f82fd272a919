package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import java.lang.invoke.MethodHandles;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes kernels from operations on single values. Each operation gets its own copy of the class {@link Loop}. */
public final class Loops {
    private static final ClassCopies COPIES = new ClassCopies(MethodHandles.lookup(), Loop.class);

    private Loops() {}

    /** An operation on three 64-bit values. */
    @FunctionalInterface
    public interface LongTernaryOperator {
        long applyAsLong(long first, long second, long third);
    }

    public static Kernel unary(LongUnaryOperator operation) {
        return loopOf(operation);
    }

    public static Kernel binary(LongBinaryOperator operation) {
        return loopOf(operation);
    }

    public static Kernel ternary(LongTernaryOperator operation) {
        return loopOf(operation);
    }

    /** For a conversion that cannot fail. */
    public static Kernel toDouble(LongToDoubleFunction operation) {
        return loopOf(operation);
    }

    public static Kernel unaryDouble(DoubleUnaryOperator operation) {
        return loopOf(operation);
    }

    public static Kernel binaryDouble(DoubleBinaryOperator operation) {
        return loopOf(operation);
    }

    /** For an operation that only rises or only falls, so that its bounds follow from those of its input. */
    public static Kernel monotone(LongUnaryOperator operation) {
        Kernel loop = unary(operation);
        Kernel kernel = (in, out) -> {
            if (isLevel(operation, in[0])) {
                Arrays.fill(out.values, 0, out.size, operation.applyAsLong(in[0].values[0]));
            } else {
                loop.apply(in, out);
            }
        };
        return kernel.bounded(in -> corners((value, _) -> operation.applyAsLong(value), in.get(0), in.get(0)));
    }

    /** Whether all rows give the same result, as neighbours in a time series often do for their day or their bin. */
    private static boolean isLevel(LongUnaryOperator monotone, Batch in) {
        if (in.hasMissing
                || in.size < Batch.ROWS / 8
                || monotone.applyAsLong(in.values[0]) != monotone.applyAsLong(in.values[in.size - 1])) {
            return false;
        }
        Bounds bounds = Bounds.of(in, false);
        return monotone.applyAsLong(bounds.min()) == monotone.applyAsLong(bounds.max());
    }

    /** For an operation whose extremes lie at the extremes of its inputs. */
    public static Kernel monotoneBinary(LongBinaryOperator operation) {
        return binary(operation).bounded(in -> corners(operation, in.get(0), in.get(1)));
    }

    /** The bounds of such an operation; null if it fails at one. */
    public static @Nullable Bounds corners(LongBinaryOperator operation, Bounds left, Bounds right) {
        // The widest bounds stand for none at all, and an operation need not hold at values that never occur.
        if (Stream.of(left, right).anyMatch(Bounds::isWidest)) {
            return null;
        }
        Bounds bounds = Bounds.NONE.orMissing(left.missing() || right.missing());
        try {
            for (int corner = 0; corner < 4 && !left.isEmpty() && !right.isEmpty(); corner++) {
                long value = operation.applyAsLong(
                        corner < 2 ? left.min() : left.max(), corner % 2 == 0 ? right.min() : right.max());
                bounds = bounds.union(new Bounds(value, value, false));
            }
            return bounds;
        } catch (ArithmeticException | DateTimeException beyondRange) {
            return null;
        }
    }

    private static Kernel loopOf(Object operation) {
        return (Kernel) COPIES.create(operation, operation);
    }
}
