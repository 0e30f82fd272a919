package furrow.engine.sql.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. Integers and decimals stay exact, unless they outgrow 64 bits: see {@link Widening}. */
final class Calculations {
    // These three are for a divisor that may be zero.
    private static final Builtin CHECKED_QUOTIENT = checked("//", Loops.binary(Math::divideExact));
    private static final Builtin CHECKED_RATIO =
            checked("//", Loops.binary((x, y) -> doubleToRawLongBits(longBitsToDouble(x) / longBitsToDouble(y))));
    private static final Builtin CHECKED_REMAINDER = checked("%", Loops.binary((x, y) -> x % y));

    private static final Builtin QUOTIENT = Builtin.unlisted(
            "//",
            Reach.ROW,
            (builder, in) -> builder.apply(
                    DataType.INTEGER, Loops.monotoneBinary(Math::divideExact), in.getFirst(), in.getLast()));

    private static final Builtin REMAINDER = Builtin.unlisted(
            "%",
            Reach.ROW, (builder, in) -> {
                DataType type = in.getFirst().type();
                Kernel kernel = type.isDouble()
                        ? Loops.binaryDouble((x, y) -> x % y)
                        : Loops.binary((x, y) -> x % y).bounded(Calculations::remainderBounds);
                return builder.apply(type, kernel, in.getFirst(), in.getLast());
            });

    private static final Builtin POWER = Builtin.unlisted(
            "POW",
            Reach.ROW,
            (builder, in) -> builder.apply(
                    DataType.DOUBLE,
                    Loops.binaryDouble((x, y) -> x == 1 ? 1 : Math.pow(x, y)),
                    in.getFirst(),
                    in.getLast()));

    private Calculations() {}

    static void register(Catalog<Arguments> catalog) {
        for (String symbol : List.of("+", "-", "*", "/", "//", "%", "^")) {
            catalog.operator(symbol, call -> apply(call, symbol));
        }
        catalog.add("power pow(x, y)", "x to the power y, as x ^ y.", call -> apply(call, "^"));
        catalog.add("mod(x, y)", "The remainder x % y, which has the sign of x.", call -> apply(call, "%"));
    }

    static Formula apply(Arguments call, String symbol) {
        Site site = call.site();
        if (call.values().stream().map(Formula::type).anyMatch(type -> type.hasUnit() || type.is(Kind.DATE))) {
            return DateArithmetic.apply(call, symbol);
        }
        if (symbol.equals("+")
                && call.values().stream().allMatch(value -> value.type().isText())) {
            throw FurrowException.type("`+` needs numbers. To join texts, write ||.");
        }
        if (!call.has(1)) {
            return symbol.equals("+") ? call.number(0) : negate(site, call.number(0));
        }
        Formula x = call.number(0);
        Formula y = call.number(1);
        return switch (symbol) {
            case "/" -> onDoubles(site, symbol, x, y);
            case "//" -> {
                if (!x.type().equals(DataType.INTEGER) || !y.type().equals(DataType.INTEGER)) {
                    yield Fallible.call(site, CHECKED_RATIO, List.of(call.doubles(0), call.doubles(1)), false);
                }
                yield isNotZero(y) ? quotient(site, x, y) : Fallible.call(site, CHECKED_QUOTIENT, List.of(x, y), false);
            }
            case "%" -> {
                List<Formula> pair = Coercion.unify(site, List.of(x, y));
                yield isNotZero(y) || pair.getLast().type().isDouble()
                        ? remainder(site, pair.getFirst(), pair.getLast())
                        : Fallible.call(site, CHECKED_REMAINDER, pair, false);
            }
            // The bracket language has 1 for a power of 1 and for an exponent of 0, even if the other is missing.
            case "^" ->
                isNotZero(y) ? onDoubles(site, symbol, x, y) : site.call(POWER, call.doubles(0), call.doubles(1));
            default -> exactly(site, symbol, x, y);
        };
    }

    /** Adds, subtracts or multiplies two numbers. */
    static Formula exactly(Site site, String symbol, Formula x, Formula y) {
        Widening widening = site.scalars().widening();
        if (x.type().isDouble() || y.type().isDouble()) {
            return onDoubles(site, symbol, x, y);
        }
        if (symbol.equals("*") && x.type().places() + y.type().places() > DataType.MOST_PLACES) {
            widening.note(site.place());
        }
        return widening.isNeeded(site.place())
                ? onDoubles(site, symbol, site.cast(x, DataType.DOUBLE), y)
                : site.call(symbol, x, y);
    }

    /** Divides integers, rounding toward zero. The divisor is fixed, and not zero. */
    static Formula quotient(Site site, Formula x, Formula divisor) {
        return Site.is(divisor, 1) ? x : site.call(QUOTIENT, x, divisor);
    }

    /** What that leaves, for two numbers of one type. */
    static Formula remainder(Site site, Formula x, Formula divisor) {
        return site.call(REMAINDER, x, divisor);
    }

    private static Formula negate(Site site, Formula x) {
        boolean wide = !x.type().isDouble() && site.scalars().widening().isNeeded(site.place());
        return site.call("-", wide ? site.cast(x, DataType.DOUBLE) : x);
    }

    /** The operator converts columns itself. A fixed decimal becomes the double that the bracket language would have. */
    private static Formula onDoubles(Site site, String symbol, Formula x, Formula y) {
        UnaryOperator<Formula> plain = side ->
                side instanceof Formula.Fixed && side.type().isDecimal() ? site.cast(side, DataType.DOUBLE) : side;
        return site.call(symbol, plain.apply(x), plain.apply(y));
    }

    private static boolean isNotZero(Formula number) {
        return Site.constant(number) != null && !Site.is(number, 0);
    }

    private static Builtin checked(String symbol, Kernel divide) {
        return Builtin.unlisted(symbol, Reach.ROW, (builder, values) -> {
            DataType type = values.getFirst().type();
            long digits = type.isDouble() ? Long.MAX_VALUE : -1;
            Kernel kernel = (in, out) -> {
                // The loop writes over the inputs of missing rows, which tell what has failed.
                Batch[] own = {in[2].child(0), in[2].child(1)};
                own[0].copyFrom(in[0]);
                own[1].copyFrom(in[1]);
                for (int i = 0; i < out.size; i++) {
                    if ((in[1].values[i] & digits) == 0) {
                        out.setMissing(i);
                    }
                }
                divide.apply(own, out);
            };
            return Fallible.apply(
                    builder,
                    type,
                    kernel,
                    _ -> "this divides by zero. To get NULL instead, divide by nullif(y, 0).",
                    values);
        });
    }

    private static @Nullable Bounds remainderBounds(List<Bounds> in) {
        Bounds x = in.getFirst();
        Bounds y = in.getLast();
        return y.isEmpty() || y.min() <= 0
                ? null
                : new Bounds(x.min() < 0 ? 1 - y.max() : 0, y.max() - 1, x.missing() || y.missing());
    }
}
