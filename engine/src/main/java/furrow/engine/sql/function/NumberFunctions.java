package furrow.engine.sql.function;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType.Kind;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Randoms;
import furrow.engine.function.Registry;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. */
final class NumberFunctions {
    private static final int LARGEST_FACTORIAL = 20;

    private static final Builtin SHIFT_LEFT = Builtin.unlisted(
            "<<",
            Reach.ROW,
            (builder, in) -> Fallible.apply(
                    builder,
                    INTEGER,
                    RowValues.kernel(INTEGER, row -> shiftLeft(row.integer(0), row.integer(1))),
                    values -> "`<<` needs numbers from 0 up whose result fits 64 bits, not " + values,
                    in));

    private NumberFunctions() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "abs(x)",
                "Without its sign.",
                call -> call.site().call("abs", call.get(0).type().is(Kind.DURATION) ? call.get(0) : call.number(0)));
        RowValues.add(catalog, "sign(x)", "-1, 0 or 1.", INTEGER, row -> (long) Math.signum(row.number(0)), DOUBLE);
        alike(catalog, "sqrt", "The square root.");
        onDoubles(catalog, "cbrt(x)", "The cube root.", Math::cbrt);
        alike(catalog, "exp", "e to the power x.");
        catalog.add("ln(x)", "The natural logarithm.", call -> call.site().call("log", call.doubles(0)));
        catalog.add(
                "log([base, ]x)",
                "The logarithm to a base, or to base 10.",
                call -> call.has(1)
                        ? call.site().call("log", call.doubles(1), call.doubles(0))
                        : call.site().call("log10", call.doubles(0)));
        alike(catalog, "log10", "The logarithm to base 10.");
        alike(catalog, "log2", "The logarithm to base 2.");
        registerAngles(catalog);
        RowValues.add(catalog, "isnan(x)", "Whether it is NaN.", LOGICAL, row -> Double.isNaN(row.number(0)), DOUBLE);
        RowValues.add(
                catalog,
                "isinf(x)",
                "Whether it is infinite.",
                LOGICAL,
                row -> Double.isInfinite(row.number(0)),
                DOUBLE);
        RowValues.add(
                catalog,
                "isfinite(x)",
                "Whether it is neither.",
                LOGICAL,
                row -> Double.isFinite(row.number(0)),
                DOUBLE);
        onDoubles(
                catalog,
                "even(x)",
                "Rounds away from zero to an even number.",
                x -> Math.copySign(2 * Math.ceil(Math.abs(x) / 2), x));
        catalog.add(
                "fdiv(x, y)",
                "Divides and rounds down.",
                call -> call.site().call("floor", Calculations.apply(call, "/")));
        catalog.add(
                "fmod(x, y)",
                "The remainder of fdiv, which has the sign of y.",
                call -> call.site().call("%%", call.doubles(0), call.doubles(1)));
        catalog.add(
                "random()",
                "A random number from 0 up to 1.",
                call -> call.site().declare(Randoms.FOR_EACH_ROW, DOUBLE, List.of()));
        registerIntegers(catalog);
    }

    private static void registerAngles(Catalog<Arguments> catalog) {
        catalog.add("pi()", "3.14159…", call -> call.site().of(Math.PI));
        onDoubles(catalog, "degrees(x)", "Radians as degrees.", x -> x * (180 / Math.PI));
        onDoubles(catalog, "radians(x)", "Degrees as radians.", x -> x * (Math.PI / 180));
        for (String name : List.of("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh")) {
            alike(catalog, name, requireNonNull(Registry.function(name)).help());
        }
        onDoubles(
                catalog,
                "asinh(x)",
                "The inverse of sinh.",
                x -> Math.copySign(Math.log1p(Math.abs(x) + Math.abs(x) * (Math.abs(x) / (1 + Math.hypot(x, 1)))), x));
        onDoubles(catalog, "acosh(x)", "The inverse of cosh.", x -> Math.log(x + Math.sqrt(x - 1) * Math.sqrt(x + 1)));
        onDoubles(catalog, "atanh(x)", "The inverse of tanh.", x -> (Math.log1p(x) - Math.log1p(-x)) / 2);
        onDoubles(catalog, "cot(x)", "The cotangent.", x -> 1 / Math.tan(x));
        catalog.add(
                "atan2(y, x)",
                "The angle of the point (x, y).",
                call -> call.site().call("atan2", call.doubles(0), call.doubles(1)));
    }

    private static void registerIntegers(Catalog<Arguments> catalog) {
        catalog.operator("&", onIntegers("BIT AND", (x, y) -> x & y));
        catalog.operator("|", onIntegers("BIT OR", (x, y) -> x | y));
        catalog.operator(">>", onIntegers(">>", (x, by) -> by < 0 || by >= Long.SIZE ? 0 : x >> by));
        catalog.operator(
                "<<", call -> Fallible.call(call.site(), SHIFT_LEFT, List.of(call.integer(0), call.integer(1)), false));
        catalog.add("xor(x, y)", "The bits that are set in just one.", onIntegers("XOR", (x, y) -> x ^ y));
        RowValues.add(
                catalog,
                "bit_count(x)",
                "How many bits are set.",
                INTEGER,
                row -> Long.bitCount(row.integer(0)),
                INTEGER);
        catalog.add(
                "greatest_common_divisor gcd(x, y)",
                "The greatest common divisor.",
                onIntegers("GCD", NumberFunctions::gcd));
        catalog.add(
                "least_common_multiple lcm(x, y)",
                "The least common multiple.",
                onIntegers("LCM", (x, y) -> x == 0 ? 0 : Math.absExact(Math.multiplyExact(x / gcd(x, y), y))));
        RowValues.addFallible(
                catalog,
                "factorial(n)",
                "1 * 2 * … * n, up to n = 20.",
                INTEGER,
                row -> row.integer(0) > LARGEST_FACTORIAL
                        ? null
                        : LongStream.rangeClosed(1, row.integer(0)).reduce(1, (x, y) -> x * y),
                INTEGER);
    }

    /** One that the bracket language has under the same name. */
    private static void alike(Catalog<Arguments> catalog, String name, String help) {
        catalog.add(name + "(x)", help, call -> call.site().call(name, call.number(0)));
    }

    private static void onDoubles(
            Catalog<Arguments> catalog, String usage, String help, DoubleUnaryOperator operation) {
        Builtin function = Builtin.unlisted(
                RowValues.nameIn(usage),
                Reach.ROW,
                (builder, in) -> builder.apply(DOUBLE, Loops.unaryDouble(operation), in.getFirst()));
        catalog.add(usage, help, call -> call.site().call(function, call.doubles(0)));
    }

    private static Function<Arguments, Formula> onIntegers(String name, LongBinaryOperator operation) {
        Builtin function = Builtin.unlisted(
                name,
                Reach.ROW,
                (builder, in) -> builder.apply(INTEGER, Loops.binary(operation), in.getFirst(), in.getLast()));
        return call -> call.site().call(function, call.integer(0), call.integer(1));
    }

    private static @Nullable Long shiftLeft(long x, long by) {
        return x >= 0 && by >= 0 && (x == 0 || by < Long.numberOfLeadingZeros(x)) ? x << by : null;
    }

    private static long gcd(long x, long y) {
        return y == 0 ? Math.absExact(x) : gcd(y, x % y);
    }
}
