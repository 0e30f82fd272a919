package furrow.engine.function;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.DoubleLoop;
import furrow.engine.kernel.IntegerLoop;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Within;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Planner;
import furrow.engine.value.Vector;
import java.util.function.LongBinaryOperator;

/** The arithmetic operators. Integers stay exact, and overflow is an error. */
public final class Arithmetic {
    private Arithmetic() {}

    static void register(Registry.Topic topic) {
        add(topic, "+", "Adds numbers, days to a date, or a duration or seconds to a timestamp.");
        add(topic, "-", "Subtracts or negates. Two dates give days, and two timestamps a duration.");
        add(topic, "*", "Multiplies numbers, or a duration by a number.");
        add(topic, "/", "Divides. Numbers always give a double, and so do two durations.");
        add(topic, "^", "Raises x to the power y.");
        add(topic, "%/%", "Divides and rounds down.");
        add(topic, "%%", "The remainder of %/%, which has the sign of y.");
    }

    private static void add(Registry.Topic topic, String symbol, String help) {
        topic.operator(symbol, help, call -> {
            if (call.has("y")) {
                return apply(call, symbol, call.vector("x"), call.vector("y"));
            }
            return apply(call, "*", call.vector("x"), Vector.of(symbol.equals("-") ? -1L : 1L));
        });
    }

    static Vector apply(Builder builder, String symbol, Vector left, Vector right) {
        if (left.type().isText() || right.type().isText()) {
            throw FurrowException.type("`" + symbol
                    + "` needs numbers, not text. Convert with as.numeric(), or join texts with paste0().");
        }
        if (!Casts.isNumeric(left.type()) || !Casts.isNumeric(right.type())) {
            return TimeArithmetic.apply(builder, symbol, left, right);
        }
        boolean decimal = left.type().isDecimal() || right.type().isDecimal();
        Vector exact =
                Decimals.areExact(left.type(), right.type()) ? Decimals.apply(builder, symbol, left, right) : null;
        if (exact != null) {
            return exact;
        }
        if (decimal || left.type().isDouble() || right.type().isDouble() || symbol.equals("/") || symbol.equals("^")) {
            return onDoubles(
                    builder,
                    symbol,
                    Casts.to(builder, left, DataType.DOUBLE),
                    Casts.to(builder, right, DataType.DOUBLE));
        }
        return onIntegers(builder, symbol, DataType.INTEGER, left, right);
    }

    /** Works on the 64-bit values of any types, and gives the result the type asked for. */
    public static Vector onIntegers(Builder builder, String symbol, DataType type, Vector left, Vector right) {
        Constant constant = right.constant();
        long divisor = constant == null ? 0 : constant.bits();
        return switch (symbol) {
            case "+" -> exactly(builder, type, Math::addExact, IntegerLoop.PLUS, left, right);
            case "-" -> exactly(builder, type, Math::subtractExact, IntegerLoop.MINUS, left, right);
            case "*" -> exactly(builder, type, Math::multiplyExact, IntegerLoop.TIMES, left, right);
            case "%/%" ->
                divisor != 0
                        ? builder.apply(type, Loops.monotone(value -> Math.floorDivExact(value, divisor)), left)
                        : builder.apply(type, Loops.binary(Math::floorDivExact), left, zeroAsMissing(builder, right));
            default ->
                divisor > 0
                        ? builder.apply(
                                type,
                                Loops.unary(value -> Math.floorMod(value, divisor))
                                        .bounded(in -> Bounds.ofRows(
                                                divisor, in.getFirst().missing())),
                                left)
                        : builder.apply(type, Loops.binary(Math::floorMod), left, zeroAsMissing(builder, right));
        };
    }

    /** Where the bounds of the operands rule an overflow out, a loop without the check can use vector instructions. */
    private static Vector exactly(
            Builder builder, DataType type, LongBinaryOperator checked, Kernel plain, Vector left, Vector right) {

        Bounds x = Math.max(left.rows(), right.rows()) > Batch.ROWS ? Planner.knownBounds(left.expression()) : null;
        Bounds y = x == null ? null : Planner.knownBounds(right.expression());
        boolean fits = x != null && y != null && Loops.corners(checked, x, y) != null;
        Kernel kernel = fits ? plain : Loops.binary(checked);
        return builder.apply(type, kernel.bounded(in -> Loops.corners(checked, in.get(0), in.get(1))), left, right);
    }

    private static Vector zeroAsMissing(Builder builder, Vector divisor) {
        Builder quiet = builder.quietly();
        Vector isZero = quiet.apply(DataType.LOGICAL, new Within(0, 0), divisor);
        return Choices.choose(quiet, isZero, Vector.missing(divisor.type()), divisor);
    }

    private static Vector onDoubles(Builder builder, String symbol, Vector left, Vector right) {
        Constant exponent = right.constant();
        if (symbol.equals("^") && exponent != null && exponent.number() == 2) {
            return builder.apply(DataType.DOUBLE, DoubleLoop.TIMES, left, left);
        }
        if (symbol.equals("^")) {
            return builder.apply(DataType.DOUBLE, (Kernel.SeeingMissing) Arithmetic::power, left, right);
        }
        Kernel kernel = switch (symbol) {
            case "+" -> DoubleLoop.PLUS;
            case "-" -> DoubleLoop.MINUS;
            case "*" -> DoubleLoop.TIMES;
            case "/" -> DoubleLoop.OVER;
            case "%/%" -> Loops.binaryDouble(Arithmetic::floorDivide);
            default -> Loops.binaryDouble(Arithmetic::remainder);
        };
        return builder.apply(DataType.DOUBLE, kernel, left, right);
    }

    /** As in R, a base of 1 or an exponent of 0 gives 1, even if the other is missing. */
    private static void power(Batch[] in, Batch out) {
        for (int i = 0; i < out.size; i++) {
            boolean one =
                    (in[0].doubleAt(i) == 1 && !in[0].isMissing(i)) || (in[1].doubleAt(i) == 0 && !in[1].isMissing(i));
            boolean root = in[0].doubleAt(i) < 0 && in[1].doubleAt(i) != Math.rint(in[1].doubleAt(i));
            out.setDouble(i, one ? 1 : root ? Double.NaN : Math.pow(in[0].doubleAt(i), in[1].doubleAt(i)));
            if (!one && (in[0].isMissing(i) || in[1].isMissing(i))) {
                out.setMissing(i);
            }
        }
    }

    private static double floorDivide(double x, double y) {
        double quotient = Math.floor(x / y);
        // A quotient that was rounded up to a whole number leaves a remainder of the wrong sign.
        double left = quotient == 0 ? x : Math.fma(-quotient, y, x);
        return Math.signum(left) * y < 0 ? quotient - 1 : quotient;
    }

    private static double remainder(double x, double y) {
        double remainder = x % y;
        return remainder != 0 && (remainder < 0) != (y < 0) ? remainder + y : remainder + 0.0;
    }
}
