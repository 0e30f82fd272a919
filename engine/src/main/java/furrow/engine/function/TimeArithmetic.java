package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.List;

/** Arithmetic on dates, timestamps, times of day and durations. A plain number is days to a date, else seconds. */
public final class TimeArithmetic {
    private static final DataType NANOSECONDS = new DataType(Kind.DURATION, Unit.NANOSECONDS);

    private TimeArithmetic() {}

    static Vector apply(Builder builder, String symbol, Vector left, Vector right) {
        boolean swap = (symbol.equals("+") || symbol.equals("*")) && rank(right.type()) > rank(left.type());
        Vector x = inexact(builder, swap ? right : left);
        Vector y = inexact(builder, swap ? left : right);
        boolean amount = Casts.isNumeric(y.type())
                || y.type().is(Kind.DURATION)
                || (y.type().is(Kind.TIME) && Casts.isMoment(x.type()));
        if ((symbol.equals("+") || symbol.equals("-")) && amount) {
            return shift(builder, symbol, x, y);
        }
        if (symbol.equals("-")
                && (x.type().kind() == y.type().kind() || (Casts.isMoment(x.type()) && Casts.isMoment(y.type())))) {
            List<Vector> pair = Casts.unifyKeys(builder, x, y);
            DataType type = pair.getFirst().type();
            DataType difference = type.is(Kind.DATE) ? DataType.INTEGER : new DataType(Kind.DURATION, type.unit());
            return Arithmetic.onIntegers(builder, "-", difference, pair.get(0), pair.get(1));
        }
        if (x.type().is(Kind.DURATION) && amount && !symbol.equals("^")) {
            return scale(builder, symbol, x, y);
        }
        if (Casts.isNumeric(x.type()) && y.type().is(Kind.DURATION)) {
            return Arithmetic.apply(builder, symbol, x, seconds(builder, y));
        }
        throw FurrowException.type("`" + symbol + "` does not work on " + left.describe() + " and " + right.describe()
                + ". Convert with as.numeric() first.");
    }

    /** A duration, from one, from a time of day, or from a number of seconds. */
    static Vector duration(Builder builder, Vector amount) {
        if (!amount.type().isDouble()) {
            return Casts.relabel(
                    builder, amount, new DataType(Kind.DURATION, amount.type().unit()));
        }
        return coarsest(
                builder,
                builder.quietly().apply(NANOSECONDS, Loops.unary(bits -> toNanos(longBitsToDouble(bits))), amount));
    }

    /** The seconds of a duration or a time of day, or those since 1970 of a timestamp, as doubles. */
    public static Vector seconds(Builder builder, Vector time) {
        long perSecond = time.type().unit().perSecond();
        Kernel kernel = Loops.unary(ticks -> {
            // Where the ticks are exact as a double, one division rounds once, as reading the number would.
            long whole = Math.abs(ticks) < 1L << 53 ? 0 : ticks / perSecond;
            return doubleToRawLongBits((double) whole + (double) (ticks - whole * perSecond) / perSecond);
        });
        return builder.quietly().apply(DataType.DOUBLE, kernel, time);
    }

    /** A single known time in the coarsest unit that is exact, so that it forces no column into a finer one. */
    static Vector coarsest(Builder builder, Vector time) {
        Constant constant = time.constant();
        if (constant == null) {
            return time;
        }
        Unit own = time.type().unit();
        Unit unit = Unit.holding(own.nanosOf(constant.bits()));
        return Vector.of(time.type().in(unit), constant.bits() / (own.perSecond() / unit.perSecond()));
    }

    private static Vector inexact(Builder builder, Vector operand) {
        return operand.type().isDecimal() ? Decimals.toDouble(builder, operand) : operand;
    }

    private static int rank(DataType type) {
        return Casts.isMoment(type) ? 3 : type.is(Kind.TIME) ? 2 : type.is(Kind.DURATION) ? 1 : 0;
    }

    private static Vector shift(Builder builder, String symbol, Vector start, Vector amount) {
        if (start.type().is(Kind.DATE) && Casts.isNumeric(amount.type())) {
            return Clocks.checked(
                    builder,
                    Arithmetic.onIntegers(builder, symbol, DataType.DATE, start, Casts.wholeNumber(builder, amount)));
        }
        Vector step = duration(builder, amount);
        Constant constant = step.constant();
        long perDay = Days.SECONDS * step.type().unit().perSecond();
        if (start.type().is(Kind.DATE)
                && amount.type().is(Kind.DURATION)
                && constant != null
                && constant.bits() % perDay == 0) {
            return shift(builder, symbol, start, Vector.of(constant.bits() / perDay));
        }
        Vector base = start.type().is(Kind.DATE)
                ? Clocks.reading(builder.quietly(), start, builder.zone())
                : Casts.isNumeric(start.type()) ? duration(builder, start) : start;
        Unit unit = base.type().unit().finer(step.type().unit());
        DataType type = base.type().in(unit);
        Vector sum = Arithmetic.onIntegers(
                builder,
                symbol,
                type,
                Casts.to(builder, base, type),
                Casts.to(builder, step, step.type().in(unit)));
        return type.is(Kind.TIME)
                ? Arithmetic.onIntegers(builder.quietly(), "%%", type, sum, Vector.of(Days.SECONDS * unit.perSecond()))
                : Clocks.checked(builder, sum);
    }

    private static Vector scale(Builder builder, String symbol, Vector duration, Vector other) {
        if (symbol.equals("*") && other.type().is(Kind.DURATION)) {
            throw FurrowException.type("two durations cannot be multiplied. Convert one with as.numeric().");
        }
        if (symbol.equals("*") && !other.type().isDouble()) {
            return Arithmetic.onIntegers(builder, "*", duration.type(), duration, other);
        }
        if (symbol.equals("*") || symbol.equals("/")) {
            boolean ratio = other.type().is(Kind.DURATION);
            Vector result = Arithmetic.apply(
                    builder, symbol, seconds(builder, duration), ratio ? seconds(builder, other) : other);
            return ratio ? result : duration(builder, result);
        }
        List<Vector> pair = Casts.unify(builder, List.of(duration, duration(builder, other)));
        return Arithmetic.onIntegers(
                builder,
                symbol,
                symbol.equals("%%") ? pair.getFirst().type() : DataType.INTEGER,
                pair.get(0),
                pair.get(1));
    }

    private static long toNanos(double seconds) {
        if (!(Math.abs(seconds) < 9e9)) {
            throw FurrowException.value(ValueText.of(seconds)
                    + " is not a usable number of seconds. Use as.integer() for more than 285 years.");
        }
        // Digits finer than the double's own spacing are noise: 1667347199.939 is held as 1667347199.938999891.
        double size = Math.abs(seconds);
        long step = size < 0x1p23 ? 1 : size < 0x1p26 ? 10 : size < 0x1p29 ? 100 : 1000;
        double whole = Math.floor(seconds);
        return Unit.NANOSECONDS.ticks((long) whole, step * Math.round((seconds - whole) * 1e9 / step));
    }
}
