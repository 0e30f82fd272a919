package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.kernel.DoublesWithin;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Within;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Planner;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The comparison operators. They are exact across integers, doubles and time units. NaN compares as missing. */
public final class Comparison {
    private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private Comparison() {}

    static void register(Registry.Topic topic) {
        add(topic, "==", "Whether x equals y. Text compared with a date or a time is read as one.");
        add(topic, "!=", "Whether x differs from y.");
        add(topic, "<", "Whether x is less than y. Text compares by code point.");
        add(topic, "<=", "Whether x is at most y.");
        add(topic, ">", "Whether x is greater than y.");
        add(topic, ">=", "Whether x is at least y.");
    }

    private static void add(Registry.Topic topic, String symbol, String help) {
        topic.operator(symbol, help, call -> Lists.onColumns(call, x -> compare(call, symbol, x, call.vector("y"))));
    }

    public static Vector compare(Builder builder, String symbol, Vector left, Vector right) {
        if (symbol.equals("!=")) {
            return Logic.not(builder.quietly(), compare(builder, "==", left, right));
        }
        List<Vector> pair = Casts.comparable(builder, left, right);
        Vector x = pair.get(0);
        Vector y = pair.get(1);
        if (x.constant() != null && y.constant() == null) {
            return compare(builder, symbol.startsWith("<") ? symbol.replace('<', '>') : symbol.replace('>', '<'), y, x);
        }
        if (x.type().isText()) {
            return TextComparison.compare(builder, symbol, x, y);
        }
        BigDecimal exact =
                x.type().isDecimal() ? amongDecimals(y.constant(), x.type().places()) : null;
        if (exact != null) {
            return builder.apply(DataType.LOGICAL, range(symbol, exact), x);
        }
        if (x.type().isDouble()
                ? y.type().isDecimal()
                : x.type().isDecimal() && y.type().isDouble()) {
            return compare(builder, symbol, Casts.number(builder, x), Casts.number(builder, y));
        }
        Constant constant = y.constant();
        if (constant != null && !x.type().isDouble() && Double.isFinite(constant.number())) {
            BigDecimal value = constant.type().isDouble()
                    ? new BigDecimal(constant.number())
                    : BigDecimal.valueOf(constant.bits());
            int digits = x.type().places() - y.type().places();
            return builder.apply(DataType.LOGICAL, range(symbol, value.scaleByPowerOfTen(digits)), x);
        }
        if (constant != null
                && x.type().isDouble()
                && !Double.isNaN(constant.number())
                && (y.type().isDouble() || Casts.fitsDouble(builder, y))) {
            return builder.apply(DataType.LOGICAL, doublesWithin(symbol, constant.number()), x);
        }
        return compareColumns(builder, symbol, x, y);
    }

    /**
     * Where a double stands among decimals, counted in their last place: on the one that it is the double of, if there is
     * one. Null if it is no double, or so large that several decimals have the same.
     */
    private static @Nullable BigDecimal amongDecimals(@Nullable Constant constant, int places) {
        if (constant == null
                || !constant.type().isDouble()
                || !(Math.abs(constant.number()) * Math.pow(10, places) < 0x1p50)) {
            return null;
        }
        BigDecimal exact = new BigDecimal(constant.number()).scaleByPowerOfTen(places);
        long nearest = exact.setScale(0, RoundingMode.HALF_EVEN).longValue();
        return DataType.decimalToDouble(nearest, places) == constant.number() ? BigDecimal.valueOf(nearest) : exact;
    }

    /** The integers that compare with a number as the symbol says. */
    static Within range(String symbol, BigDecimal number) {
        BigDecimal floor = number.setScale(0, RoundingMode.FLOOR);
        BigDecimal ceiling = number.setScale(0, RoundingMode.CEILING);
        BigDecimal low = symbol.startsWith("<") ? LEAST : symbol.equals(">") ? floor.add(BigDecimal.ONE) : ceiling;
        BigDecimal high =
                symbol.startsWith(">") ? GREATEST : symbol.equals("<") ? ceiling.subtract(BigDecimal.ONE) : floor;
        low = low.max(LEAST);
        high = high.min(GREATEST);
        return low.compareTo(high) > 0 ? new Within(1, 0) : new Within(low.longValue(), high.longValue());
    }

    private static Vector compareColumns(Builder builder, String symbol, Vector x, Vector y) {
        Builder quiet = builder.quietly();
        if (x.type().isDouble() != y.type().isDouble()
                && isKnownToFitDouble(x.type().isDouble() ? y : x)) {
            return compareColumns(
                    builder, symbol, Casts.to(quiet, x, DataType.DOUBLE), Casts.to(quiet, y, DataType.DOUBLE));
        }
        if (x.type().isDouble() != y.type().isDouble()) {
            Vector signs = x.type().isDouble()
                    ? quiet.apply(
                            DataType.DOUBLE,
                            Loops.binary((bits, integer) -> doubleToRawLongBits(-difference(integer, bits))),
                            x,
                            y)
                    : quiet.apply(
                            DataType.DOUBLE,
                            Loops.binary((integer, bits) -> doubleToRawLongBits(difference(integer, bits))),
                            x,
                            y);
            return builder.apply(DataType.LOGICAL, doublesWithin(symbol, 0), signs);
        }
        int places = Math.max(x.type().places(), y.type().places());
        return builder.apply(
                DataType.LOGICAL,
                new Pairwise(symbol, x.type().isDouble()),
                saturated(quiet, x, places),
                saturated(quiet, y, places));
    }

    private static boolean isKnownToFitDouble(Vector integers) {
        Bounds bounds = integers.type().equals(DataType.INTEGER) ? Planner.knownBounds(integers.expression()) : null;
        return bounds != null && Casts.EXACT_AS_DOUBLES.covers(bounds);
    }

    /** A number with the sign of the exact difference, though the integer may not fit a double. */
    private static double difference(long integer, long doubleBits) {
        double number = longBitsToDouble(doubleBits);
        double rough = (double) integer - number;
        return rough != 0 ? rough : number == 0x1p63 ? -1 : (double) (integer - (long) number);
    }

    /** Values counted in a finer decimal place. One that does not fit becomes an extreme, which still compares rightly. */
    private static Vector saturated(Builder builder, Vector values, int places) {
        long factor = Math.powExact(10L, places - values.type().places());
        long most = Long.MAX_VALUE / factor;
        return factor == 1
                ? values
                : builder.apply(
                        DataType.INTEGER,
                        Loops.monotone(ticks ->
                                ticks > most ? Long.MAX_VALUE : ticks < -most ? Long.MIN_VALUE : ticks * factor),
                        values);
    }

    /** Replaces doubles by integers in the same order, and makes the result missing where one is NaN. */
    private static void order(Batch doubles, Batch out) {
        long[] values = doubles.values;
        IsMissing.markNaN(values, doubles);
        out.addMissing(doubles);
        for (int i = 0, size = out.size; i < size; i++) {
            // One more for the negative ones makes the two zeros equal.
            values[i] = Bounds.ordered(values[i]) - (values[i] >> 63);
        }
    }

    /** The test of doubles against a number. It is missing for NaN. */
    public static Kernel doublesWithin(String symbol, double number) {
        Within range = range(symbol, BigDecimal.valueOf(Bounds.ordered(doubleToRawLongBits(number + 0.0))));
        return new DoublesWithin(range.low(), range.high());
    }

    private record Pairwise(String symbol, boolean doubles) implements Kernel.Test {
        @Override
        public void apply(Batch[] in, Batch out) {
            if (doubles) {
                order(in[0], out);
                order(in[1], out);
            }
            int first = symbol.equals("<") || symbol.equals(">=") ? 0 : 1;
            if (symbol.equals("==")) {
                out.masks().equal(in[0].values, in[1].values, out.words(), out.values);
            } else {
                out.masks().less(in[first].values, in[1 - first].values, out.words(), out.values);
            }
            for (int word = symbol.equals("<=") || symbol.equals(">=") ? out.words() - 1 : -1; word >= 0; word--) {
                out.values[word] = ~out.values[word];
            }
        }
    }
}
