package furrow.engine.function;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.ToDouble;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Exact decimals: 64-bit counts of the last decimal place. With integers they stay exact; with doubles they do not. */
final class Decimals {
    private Decimals() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "as.decimal(x, digits)",
                "Converts to an exact decimal with this many places, rounding half to even. It holds about 18 digits in all.",
                call -> {
                    long digits = call.integer("digits");
                    if (digits < 0 || digits > DataType.MOST_PLACES) {
                        throw FurrowException.value("a decimal has from 0 to " + DataType.MOST_PLACES + " places");
                    }
                    return convert(call, call.vector("x"), DataType.decimal((int) digits));
                });
    }

    /** Whether an operation on these two can be exact, and has a decimal in it. */
    static boolean areExact(DataType left, DataType right) {
        return (left.isDecimal() || right.isDecimal())
                && Stream.of(left, right).allMatch(type -> Casts.isNumeric(type) && !type.isDouble());
    }

    /** Adds, subtracts or multiplies exactly; null for other operators, and for a product with too many places. */
    static @Nullable Vector apply(Builder builder, String symbol, Vector left, Vector right) {
        if (symbol.equals("*")) {
            int places = left.type().places() + right.type().places();
            return places > DataType.MOST_PLACES
                    ? null
                    : Arithmetic.onIntegers(builder, "*", DataType.decimal(places), left, right);
        }
        if (symbol.equals("/") || symbol.equals("^")) {
            return null;
        }
        DataType common =
                DataType.decimal(Math.max(left.type().places(), right.type().places()));
        return Arithmetic.onIntegers(
                builder,
                symbol,
                symbol.equals("%/%") ? DataType.INTEGER : common,
                Casts.to(builder, left, common),
                Casts.to(builder, right, common));
    }

    static Vector toDouble(Builder builder, Vector x) {
        return builder.quietly().apply(DataType.DOUBLE, new ToDouble(x.type().places()), x);
    }

    /** Rounds a decimal or an integer to a number of places, keeping the type. */
    static Vector round(Builder builder, Vector x, int digits, RoundingMode mode) {
        int places = x.type().places();
        return digits >= places
                ? x
                : builder.apply(
                        x.type(),
                        Loops.monotone(
                                value -> ticks(BigDecimal.valueOf(value, places).setScale(digits, mode), places)),
                        x);
    }

    /** A single double as the decimal that it was written as, if it is one; else the vector as it is. */
    static Vector literal(Vector vector) {
        Constant constant = vector.constant();
        if (constant == null || !vector.type().isDouble() || !Double.isFinite(constant.number())) {
            return vector;
        }
        BigDecimal written = BigDecimal.valueOf(constant.number()).stripTrailingZeros();
        int places = Math.max(0, written.scale());
        return places > DataType.MOST_PLACES || written.precision() - written.scale() + places > 15
                ? vector
                : Vector.of(DataType.decimal(places), ticks(written, places));
    }

    private static Vector convert(Builder builder, Vector x, DataType type) {
        int places = type.places();
        if (x.type().isText()) {
            return TextKernels.read(
                    builder,
                    type,
                    x,
                    text -> text.strip().matches("[-+]?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})")
                            ? OptionalLong.of(ticks(new BigDecimal(text.strip()), places))
                            : OptionalLong.empty());
        }
        if (x.type().isDouble()) {
            Vector numbers = Choices.coalesce(builder.quietly(), x, Vector.missing(DataType.DOUBLE));
            return builder.apply(
                    type,
                    Loops.unary(
                            bits -> ticks(BigDecimal.valueOf(Math.clamp(longBitsToDouble(bits), -1e30, 1e30)), places)),
                    numbers);
        }
        int own = x.type().places();
        return builder.apply(
                type,
                Loops.monotone(value -> ticks(BigDecimal.valueOf(value, own), places)),
                x.type().isDecimal() ? x : Casts.number(builder, x));
    }

    private static long ticks(BigDecimal value, int places) {
        return value.setScale(places, RoundingMode.HALF_EVEN).unscaledValue().longValueExact();
    }
}
