package furrow.engine.value;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.TextPool;
import furrow.engine.time.Days;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One value. A text is held in {@code text}, and any other type in {@code bits}. */
public record Constant(DataType type, long bits, boolean missing, String text) implements Expression {

    public static Constant at(Column column, long row) {
        if (column instanceof ConstantColumn same && !same.type().isText()) {
            return new Constant(same.type(), same.missing() ? 0 : same.value(), same.missing(), "");
        }
        Batch batch = new Batch(1);
        column.read(row, 1, batch);
        if (batch.isMissing(0)) {
            return new Constant(column.type(), 0, true, "");
        }
        return column.type().isText()
                ? new Constant(column.type(), 0, false, batch.texts().string(0))
                : new Constant(column.type(), batch.values[0], false, "");
    }

    /** A column of constants of one type. */
    public static Column column(List<Constant> values) {
        DataType type = values.getFirst().type;
        if (type.isText()) {
            List<@Nullable String> texts = new ArrayList<>();
            values.forEach(value -> texts.add(value.missing ? null : value.text));
            return ArrayColumn.ofTexts(texts);
        }
        BitSet missing = new BitSet();
        IntStream.range(0, values.size()).filter(row -> values.get(row).missing).forEach(missing::set);
        return new ArrayColumn(type, values.stream().mapToLong(Constant::bits).toArray(), missing, null);
    }

    /** The value of an integer, a logical or a double. */
    public double number() {
        return type.isDouble() ? longBitsToDouble(bits) : (double) bits;
    }

    public Column repeated(long rows) {
        return new ConstantColumn(type, bits, missing, type.isText() ? TextPool.of(List.of(text)) : null, rows);
    }

    /** This finite distance, a number or a duration, in the units in which a column of another type counts. */
    public BigDecimal ticksOf(DataType other) {
        BigDecimal ticks = (type.isDouble() ? BigDecimal.valueOf(number()) : BigDecimal.valueOf(bits))
                .scaleByPowerOfTen(other.places() - type.places());
        return other.is(DataType.Kind.DATE) && type.is(DataType.Kind.DURATION)
                ? ticks.divide(BigDecimal.valueOf(Days.SECONDS), MathContext.DECIMAL128)
                : ticks;
    }
}
