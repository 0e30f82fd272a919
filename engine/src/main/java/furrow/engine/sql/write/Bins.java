package furrow.engine.sql.write;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Map;

/** Writes a call of {@code lowerBin}. */
final class Bins {
    private static final Map<String, Long> MILLIS =
            Map.of("MILLISECOND", 1L, "SECOND", 1000L, "MINUTE", 60_000L, "HOUR", 3_600_000L, "DAY", 86_400_000L);
    private static final long DAY = 86_400_000;

    private final Input input;
    private final Values values;
    private final Node.Call call;
    private final Node binned;
    private final Node width;
    private final Sql value;
    private final DataType type;

    Bins(Input input, Values values, Node.Call call) {
        this.input = input;
        this.values = values;
        this.call = call;
        binned = call.operand(0);
        width = call.operand(1);
        value = values.of(binned);
        type = input.typeOf(binned);
    }

    static Sql truncated(String unit, Sql time) {
        return Sql.call("date_trunc", Sql.text(unit), time);
    }

    Sql write() {
        if (type.isQuantity()) {
            return input.typeOf(call).isDouble() ? ofDoubles() : value.arithmetic("-", values.remainder(binned, width));
        }
        if (width instanceof Node.Literal(Token period, Place _) && period.kind() == Token.Kind.STRING) {
            return truncated(period.value(), value).cast("DATE");
        }
        if (width instanceof Node.Call product
                && product.calls("*")
                && product.operand(0).place().text().matches("\\d{1,9}")
                && product.operand(1) instanceof Node.Name(String unit, Place _)
                && MILLIS.containsKey(unit)) {
            return ofTimes(Long.parseLong(product.operand(0).place().text()), unit);
        }
        throw Sql.none(call);
    }

    /** Bins of 0.1 have exact edges, which dividing by 0.1 may miss, and multiplying by 10 too. */
    private Sql ofDoubles() {
        String x = binned.place().text();
        String step = width.place().text();
        if (!step.matches("[\\d.]+")) {
            throw Sql.none(call);
        }
        BigDecimal size = new BigDecimal(step);
        if (size.stripTrailingZeros().scale() <= 0 || agrees("floor(" + x + " / " + step + ") * " + step)) {
            return Sql.call("floor", value.arithmetic("/", Sql.atom(step))).arithmetic("*", Sql.atom(step));
        }
        Sql inOne = Sql.atom(BigDecimal.ONE.divide(size, MathContext.DECIMAL64).toPlainString());
        if (agrees("floor(" + x + " * " + inOne.text() + ") / " + inOne.text())) {
            return Sql.call("floor", value.arithmetic("*", inOne)).arithmetic("/", inOne);
        }
        throw Sql.none(call);
    }

    /** Bins follow the clock on the wall, and count from 1970. SQL's buckets follow UTC, and count from a Monday. */
    private Sql ofTimes(long count, String unit) {
        long millis = count * requireNonNull(MILLIS.get(unit));
        String word = unit.toLowerCase(Locale.ROOT);
        Sql interval = Sql.atom("INTERVAL '" + count + " " + word + (count == 1 ? "'" : "s'"));
        if (type.isTimestamp() && count == 1) {
            return truncated(word, value);
        }
        if (type.is(DataType.Kind.DATE) && millis % DAY == 0) {
            return Sql.call("time_bucket", interval, value, Sql.atom("DATE '1970-01-01'"));
        }
        boolean onTheClock = type.is(DataType.Kind.CLOCK)
                || (type.is(DataType.Kind.INSTANT)
                        && !input.mayHave("as.numeric(" + call.place().text() + ") %% " + millis / 1000.0 + " != 0"));
        if (onTheClock && DAY % millis == 0) {
            return Sql.call("time_bucket", interval, value);
        }
        throw Sql.none(call);
    }

    private boolean agrees(String formula) {
        return !input.mayHave(call.place().text() + " != " + formula);
    }
}
