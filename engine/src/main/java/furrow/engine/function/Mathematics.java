package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.DoubleLoop;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Functions of numbers, row by row. */
final class Mathematics {
    static final int EXACT_POWERS = 22;

    private Mathematics() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW).add("abs(x)", "The size of a number or a duration, without its sign.", call -> {
            Vector x = Casts.amount(call, call.vector("x"));
            return call.apply(
                    x.type(), x.type().isDouble() ? Loops.unaryDouble(Math::abs) : Loops.unary(Math::absExact), x);
        });
        add(topic.of(Reach.ROW), "sign", "-1, 0 or 1.", Math::signum);
        topic.of(Reach.ROW)
                .add(
                        "sqrt(x)",
                        "The square root.",
                        call -> call.apply(DataType.DOUBLE, DoubleLoop.SQUARE_ROOT, call.doubles("x")));
        add(topic.of(Reach.ROW), "exp", "e to the power x.", Math::exp);
        add(topic.of(Reach.ROW), "expm1", "exp(x) - 1, exact for small x.", Math::expm1);
        topic.of(Reach.ROW)
                .add(
                        "log(x, base)",
                        "The natural logarithm, or that to a base.",
                        call -> call.has("base")
                                ? call.apply(
                                        DataType.DOUBLE,
                                        Loops.binaryDouble(Mathematics::log),
                                        call.doubles("x"),
                                        call.doubles("base"))
                                : call.apply(DataType.DOUBLE, Loops.unaryDouble(Math::log), call.doubles("x")));
        add(topic.of(Reach.ROW), "log2", "The logarithm to base 2.", x -> log(x, 2));
        add(topic.of(Reach.ROW), "log10", "The logarithm to base 10.", Math::log10);
        add(topic.of(Reach.ROW), "log1p", "log(1 + x), exact for small x.", Math::log1p);
        add(topic.of(Reach.ROW), "sin", "The sine of an angle in radians.", Math::sin);
        add(topic.of(Reach.ROW), "cos", "The cosine of an angle in radians.", Math::cos);
        add(topic.of(Reach.ROW), "tan", "The tangent of an angle in radians.", Math::tan);
        add(topic.of(Reach.ROW), "asin", "The angle with this sine.", Math::asin);
        add(topic.of(Reach.ROW), "acos", "The angle with this cosine.", Math::acos);
        add(topic.of(Reach.ROW), "atan", "The angle with this tangent.", Math::atan);
        add(topic.of(Reach.ROW), "sinh", "The hyperbolic sine.", Math::sinh);
        add(topic.of(Reach.ROW), "cosh", "The hyperbolic cosine.", Math::cosh);
        add(topic.of(Reach.ROW), "tanh", "The hyperbolic tangent.", Math::tanh);
        topic.of(Reach.ROW)
                .add(
                        "atan2(y, x)",
                        "The angle of the point (x, y).",
                        call -> call.apply(
                                DataType.DOUBLE,
                                Loops.binaryDouble(Math::atan2),
                                call.doubles("y"),
                                call.doubles("x")));
        addWhole(topic.of(Reach.ROW), "floor(x)", "Rounds down.", RoundingMode.FLOOR, Math::floor);
        addWhole(topic.of(Reach.ROW), "ceiling(x)", "Rounds up.", RoundingMode.CEILING, Math::ceil);
        addWhole(
                topic.of(Reach.ROW),
                "trunc(x, units)",
                "Rounds toward zero, or a time down to units such as \"hours\" or \"months\".",
                RoundingMode.DOWN,
                x -> x < 0 ? Math.ceil(x) : Math.floor(x));
        topic.of(Reach.ROW)
                .add(
                        "round(x, digits = 0)",
                        "Rounds to decimal places; a tie goes to the even digit.",
                        Mathematics::round);
        topic.of(Reach.ROW).add("signif(x, digits = 6)", "Rounds to significant digits.", call -> {
            int digits = Math.clamp(call.integer("digits"), 1, 22);
            Kernel kernel = Loops.unaryDouble(x -> Double.isFinite(x) && x != 0 ? significant(x, digits) : x);
            return call.applyCostly(DataType.DOUBLE, kernel, call.doubles("x"));
        });
        topic.add(
                "rowSums(x, na.rm = FALSE)",
                "The sum of a table's columns in each row, as in rowSums(.SD).",
                call -> acrossRow(call, false));
        topic.add(
                "colSums(x, na.rm = FALSE)",
                "The sum of each column, as in colSums(is.na(DT)).",
                call -> Lists.unlist(
                        call,
                        Lists.map(Values.items(call.value("x")), x -> Aggregates.sum(call, x, call.flag("na.rm")))));
        topic.add(
                "rowMeans(x, na.rm = FALSE)",
                "The mean of a table's columns in each row.",
                call -> acrossRow(call, true));
    }

    private static void add(Registry.Topic topic, String name, String help, DoubleUnaryOperator operation) {
        topic.add(
                name + "(x)",
                help,
                call -> call.applyCostly(DataType.DOUBLE, Loops.unaryDouble(operation), call.doubles("x")));
    }

    /** Integers are whole already, and would lose digits as doubles. */
    private static void addWhole(
            Registry.Topic topic, String usage, String help, RoundingMode mode, DoubleUnaryOperator operation) {
        topic.add(usage, help, call -> {
            if (call.has("units")) {
                return Binning.truncated(call);
            }
            if (call.vector("x").type().isDecimal()) {
                return Decimals.round(call, call.vector("x"), 0, mode);
            }
            Vector x = call.number("x");
            return x.type().isDouble()
                    ? call.apply(DataType.DOUBLE, Loops.unaryDouble(value -> operation.applyAsDouble(value) + 0.0), x)
                    : x;
        });
    }

    private static double log(double x, double base) {
        double result = Math.log(x) / Math.log(base);
        return Math.pow(base, Math.rint(result)) == x ? Math.rint(result) : result;
    }

    private static Vector round(Invocation call) {
        if (Casts.isMoment(call.vector("x").type())) {
            if (call.vector("x").type().isTimestamp()
                    || !call.vector("digits").type().isText()
                    || Period.of(call, "digits").months() == 0) {
                throw FurrowException.type("to round a time, write lowerBin(x, \"week\") or upperBin(x, HOUR)");
            }
            // data.table rounds a date down.
            return call.builtin("lowerBin", call.vector("x"), call.vector("digits"));
        }
        Vector x = call.vector("x").type().isDecimal() ? call.vector("x") : call.number("x");
        int digits = Math.clamp(call.integer("digits"), -400, 400);
        if (!x.type().isDouble()) {
            return Decimals.round(call, x, digits, RoundingMode.HALF_EVEN);
        }
        if (digits < 0 || digits > EXACT_POWERS) {
            Kernel kernel = Loops.unaryDouble(value -> Double.isFinite(value)
                    ? new BigDecimal(value)
                            .setScale(digits, RoundingMode.HALF_EVEN)
                            .doubleValue()
                    : value);
            return call.apply(DataType.DOUBLE, kernel, x);
        }
        double scale = Math.pow(10, digits);
        return call.apply(
                DataType.DOUBLE,
                digits == 0
                        ? Loops.unaryDouble(value -> Math.rint(value) + 0.0)
                        : Loops.unaryDouble(value -> round(value, scale)),
                x);
    }

    /** As R does: of the two candidates, the one whose double is nearer, and the even one if both are as near. */
    private static double round(double x, double scale) {
        double lower = Math.floor(x * scale);
        if (!(Math.abs(lower) < 1e15)) {
            return x;
        }
        double down = lower / scale;
        double up = Math.ceil(x * scale) / scale;
        return (x - down < up - x || (x - down == up - x && ((long) lower & 1) == 0) ? down : up) + 0.0;
    }

    private static Vector acrossRow(Invocation call, boolean mean) {
        Builder quiet = call.quietly();
        boolean skipMissing = call.flag("na.rm");
        List<Vector> terms = new ArrayList<>();
        List<Vector> columns = Values.vectors(Values.items(call.value("x")));
        Vector count = Vector.of((long) columns.size());
        for (Vector column : columns) {
            Vector term = Casts.amount(call, column);
            terms.add(skipMissing ? Choices.coalesce(quiet, term, Vector.of(0L)) : term);
            count = skipMissing && mean ? Arithmetic.apply(quiet, "-", count, Logic.isMissing(quiet, term)) : count;
        }
        Vector sum = total(call, terms.stream());
        if (!mean) {
            return sum;
        }
        Vector divisor = count;
        Vector quick = Arithmetic.apply(call, "/", sum, divisor);
        return !sum.type().isDouble()
                ? quick
                : Overflow.rescue(
                        call,
                        sum,
                        quick,
                        () -> total(quiet, terms.stream().map(term -> Arithmetic.apply(quiet, "/", term, divisor))));
    }

    private static Vector total(Builder builder, Stream<Vector> terms) {
        return terms.reduce(Vector.of(0L), (sum, term) -> Arithmetic.apply(builder, "+", sum, term));
    }

    /** Scales in doubles where a power of ten is exact, as R does, so that 9.35 is a tie. */
    private static double significant(double x, int digits) {
        int places = digits - 1 - (int) Math.floor(Math.log10(Math.abs(x)));
        if (digits > 15 || Math.abs(places) > EXACT_POWERS) {
            return new BigDecimal(x)
                    .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                    .doubleValue();
        }
        double scale = Math.pow(10, Math.abs(places));
        return places >= 0 ? Math.rint(x * scale) / scale : Math.rint(x / scale) * scale;
    }
}
