package furrow.engine.io.typed;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.time.Days;
import java.math.BigDecimal;
import java.util.function.LongUnaryOperator;

/** Gives values another type. A value that would change, or mean something else, throws {@link ArithmeticException}. */
public final class ExactCast {
    private static final long LARGEST_WHOLE_DOUBLE = 1L << 53;

    private ExactCast() {}

    /** A view of a column, which throws when such a value is read. */
    public static Column of(Column column, DataType type) {
        if (column.type().equals(type)) {
            return column;
        }
        LongUnaryOperator cast = between(column.type(), type);
        return DerivedColumn.of(
                type,
                (in, out) -> {
                    for (int i = 0; i < out.size; i++) {
                        out.values[i] = out.isMissing(i) ? 0 : cast.applyAsLong(in[0].values[i]);
                    }
                },
                column);
    }

    /** A double counts as the decimal that it is shown as. */
    public static LongUnaryOperator between(DataType from, DataType to) {
        if (from.equals(to)) {
            return value -> value;
        }
        if (from.isDouble() && to.isQuantity()) {
            return bits -> {
                require(Double.isFinite(longBitsToDouble(bits)));
                return BigDecimal.valueOf(longBitsToDouble(bits))
                        .movePointRight(to.places())
                        .longValueExact();
            };
        }
        if (from.isQuantity() && to.isDouble()) {
            return value -> {
                double number = DataType.decimalToDouble(value, from.places());
                require(
                        from.isDecimal()
                                ? BigDecimal.valueOf(number).compareTo(BigDecimal.valueOf(value, from.places())) == 0
                                : value >= -LARGEST_WHOLE_DOUBLE && value <= LARGEST_WHOLE_DOUBLE);
                return doubleToRawLongBits(number);
            };
        }
        boolean midnight = from.is(Kind.DATE) && to.is(Kind.CLOCK);
        boolean alike = from.kind() == to.kind() || (from.isQuantity() && to.isQuantity()) || midnight;
        long factor = Math.powExact(10L, Math.abs(to.places() - from.places())) * (midnight ? Days.SECONDS : 1);
        boolean finer = to.places() >= from.places();
        return value -> {
            require(alike && (finer || value % factor == 0));
            return finer ? Math.multiplyExact(value, factor) : value / factor;
        };
    }

    /** Whether all of some values keep their meaning in another type. */
    public static boolean holds(DataType from, DataType to, long... values) {
        try {
            LongUnaryOperator cast = between(from, to);
            for (long value : values) {
                var _ = cast.applyAsLong(value);
            }
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    private static void require(boolean exact) {
        if (!exact) {
            throw new ArithmeticException("the value would change");
        }
    }
}
