package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.DataType;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Finds the statistics that fit a double although a sum on the way does not. They are computed again from values that
 * are scaled down by a power of two, which changes no digit. Other data pays only for a look at the totals.
 */
final class Overflow {
    private Overflow() {}

    /** Values whose doubling makes the statistic 2 to the power of {@code degree} times as large. */
    record Input(Vector doubles, int degree) {}

    /** For a statistic of one vector, which is not finite whenever it has overflowed. */
    static Vector avoid(Builder builder, Vector doubles, int degree, UnaryOperator<Vector> statistic) {
        Vector quick = statistic.apply(doubles);
        return avoid(builder, quick, quick, List.of(new Input(doubles, degree)), in -> statistic.apply(in.getFirst()));
    }

    /** The quick result, but the statistic of the scaled inputs where the watched values are not finite. */
    static Vector avoid(
            Builder builder,
            Vector watched,
            Vector quick,
            List<Input> inputs,
            Function<List<Vector>, Vector> statistic) {
        Builder quiet = builder.quietly();
        return rescue(builder, watched, quick, () -> {
            List<Vector> scaled = new ArrayList<>();
            Vector back = Vector.of(0L);
            for (Input input : inputs) {
                Vector exponent = greatestExponent(quiet, input.doubles);
                scaled.add(scale(quiet, input.doubles, Arithmetic.apply(quiet, "-", Vector.of(0L), exponent)));
                back = Arithmetic.apply(
                        quiet, "+", back, Arithmetic.apply(quiet, "*", exponent, Vector.of((long) input.degree)));
            }
            return scale(quiet, statistic.apply(scaled), back);
        });
    }

    /** The quick result, but the careful one where the watched values are not finite. */
    static Vector rescue(Builder builder, Vector watched, Vector quick, Supplier<Vector> careful) {
        Builder quiet = builder.quietly();
        return builder.unlessFinite(watched, quick, () -> {
            Kernel isFinite = Loops.unary(bits -> Double.isFinite(longBitsToDouble(bits)) ? 1 : 0);
            return Choices.choose(quiet, quiet.apply(DataType.LOGICAL, isFinite, watched), quick, careful.get());
        });
    }

    /** For each group, the power of two of its largest finite value. */
    private static Vector greatestExponent(Builder builder, Vector doubles) {
        Kernel exponent = Loops.unary(
                bits -> Double.isFinite(longBitsToDouble(bits)) ? Math.getExponent(longBitsToDouble(bits)) : 0);
        Vector greatest = Aggregates.extreme(builder, builder.apply(DataType.INTEGER, exponent, doubles), true, true);
        return Choices.coalesce(builder, greatest, Vector.of(0L));
    }

    private static Vector scale(Builder builder, Vector doubles, Vector exponent) {
        Kernel kernel =
                Loops.binary((bits, power) -> doubleToRawLongBits(Math.scalb(longBitsToDouble(bits), (int) power)));
        return builder.apply(DataType.DOUBLE, kernel, doubles, exponent);
    }
}
