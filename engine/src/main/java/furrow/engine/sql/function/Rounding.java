package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.math.RoundingMode;

/** Rounds numbers to decimal places. A decimal keeps just those places. */
final class Rounding {
    private static final Builtin ROUND = builtin(
            "ROUND",
            RoundingMode.HALF_UP,
            Loops.binaryDouble((x, scale) -> unscaled(x, halfAway(scaled(x, scale)), scale)));
    private static final Builtin ROUND_EVEN = builtin(
            "ROUND_EVEN",
            RoundingMode.HALF_EVEN,
            Loops.binaryDouble((x, scale) -> unscaled(x, Math.rint(scaled(x, scale)), scale)));
    private static final Builtin TRUNC = builtin(
            "TRUNC",
            RoundingMode.DOWN,
            Loops.binaryDouble((x, scale) -> unscaled(x, towardZero(scaled(x, scale)), scale)));

    private Rounding() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "round(x[, digits])",
                "Rounds to decimal places; a tie goes away from zero.",
                call -> apply(call, ROUND));
        catalog.add(
                "roundbankers round_even(x[, digits])",
                "Rounds a tie to the even digit.",
                call -> apply(call, ROUND_EVEN));
        catalog.add("trunc(x[, digits])", "Rounds toward zero.", call -> apply(call, TRUNC));
        catalog.add("floor(x)", "Rounds down.", call -> whole(call, "floor"));
        catalog.add("ceiling ceil(x)", "Rounds up.", call -> whole(call, "ceiling"));
    }

    static Formula round(Site site, Formula x, Formula digits) {
        return site.call(ROUND, x, digits);
    }

    static Formula truncate(Site site, Formula x) {
        return site.call(TRUNC, x, site.of(0));
    }

    static double halfAway(double value) {
        double even = Math.rint(value);
        return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
    }

    /** A quotient, rounded toward zero or to the nearest. */
    static long divide(long value, long divisor, RoundingMode mode) {
        long quotient = value / divisor;
        long rest = Math.abs(value - quotient * divisor);
        boolean away =
                rest == divisor - rest ? mode == RoundingMode.HALF_UP || (quotient & 1) != 0 : rest > divisor - rest;
        return away && mode != RoundingMode.DOWN ? quotient + Long.signum(value) : quotient;
    }

    private static Formula apply(Arguments call, Builtin function) {
        Formula digits = call.has(1) ? call.integer(1) : call.site().of(0);
        return call.site().call(function, Site.constant(digits) == null ? call.doubles(0) : call.number(0), digits);
    }

    private static Formula whole(Arguments call, String function) {
        Site site = call.site();
        return call.get(0).type().isDecimal()
                ? site.call(TRUNC, site.call(function, call.get(0)), site.of(0))
                : site.call(function, call.doubles(0));
    }

    private static Builtin builtin(String name, RoundingMode mode, Kernel onDoubles) {
        return Builtin.unlisted(name, Reach.ROW, (builder, in) -> {
            Vector x = in.getFirst();
            if (!x.type().isDouble()) {
                return exactly(
                        builder, x, Math.clamp(builder.scalar(in.getLast()).bits(), -100, 100), mode);
            }
            Kernel power =
                    Loops.toDouble(digits -> Math.copySign(Math.pow(10, Math.abs((double) digits)), (double) digits));
            return builder.apply(
                    DataType.DOUBLE, onDoubles, x, builder.quietly().apply(DataType.DOUBLE, power, in.getLast()));
        });
    }

    private static Vector exactly(Builder builder, Vector x, int digits, RoundingMode mode) {
        int dropped = x.type().places() - digits;
        if (dropped <= 0) {
            return x;
        }
        DataType type = x.type().isDecimal() ? DataType.decimal(Math.max(0, digits)) : x.type();
        if (dropped > DataType.MOST_PLACES) {
            return builder.apply(type, Loops.monotone(_ -> 0), x);
        }
        long divisor = Math.powExact(10L, dropped);
        long factor = Math.powExact(10L, Math.max(0, -digits));
        return builder.apply(
                type, Loops.monotone(value -> Math.multiplyExact(divide(value, divisor, mode), factor)), x);
    }

    private static double towardZero(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    /** A negative scale divides, since a tenth is not exact as a double. */
    private static double scaled(double x, double scale) {
        return scale > 0 ? x * scale : x / -scale;
    }

    private static double unscaled(double x, double rounded, double scale) {
        double result = scale > 0 ? rounded / scale : rounded * -scale;
        return Double.isFinite(result) ? result : scale > 0 || !Double.isFinite(x) ? x : 0;
    }
}
