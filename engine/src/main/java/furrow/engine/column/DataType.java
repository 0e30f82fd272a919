package furrow.engine.column;

import furrow.engine.api.Api;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column. Every value travels as 64 bits: a double as its bits, a logical as 0 or 1, a text as its
 * code in a {@link TextPool}, a date as days since 1970, the other times as ticks of their unit, and a decimal as a
 * count of its last place.
 *
 * @param style how a file wrote these doubles, if they are amounts or per cents. It goes wherever the values go as they
 *     are, but does not change what they mean, so types that differ only in it are equal
 * @param shape null unless this is the JSON text of nested values, of whose fields it tells the types. To all that takes
 *     no field they are text like any other, so it has no part in equality either
 */
@Api
public record DataType(
        Kind kind,
        Unit unit,
        int scale,
        @Nullable AmountStyle style,
        @Nullable Shape shape) {
    /** The most places after the point of a decimal. */
    public static final int MOST_PLACES = 18;

    public static final DataType LOGICAL = new DataType(Kind.LOGICAL, Unit.SECONDS);
    public static final DataType INTEGER = new DataType(Kind.INTEGER, Unit.SECONDS);
    public static final DataType DOUBLE = new DataType(Kind.DOUBLE, Unit.SECONDS);
    public static final DataType TEXT = new DataType(Kind.TEXT, Unit.SECONDS);
    public static final DataType DATE = new DataType(Kind.DATE, Unit.SECONDS);

    /** A type without its unit. */
    public enum Kind {
        LOGICAL("logical"),
        INTEGER("integer"),
        DOUBLE("double"),
        TEXT("text"),
        DATE("date"),
        /** A time of day. */
        TIME("time"),
        /** A timestamp with an offset: a moment, shown in the session's zone. */
        INSTANT("timestamp"),
        /** A timestamp without an offset: what a clock showed, never shifted. */
        CLOCK("local timestamp"),
        DURATION("duration"),
        DECIMAL("decimal");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    public DataType(Kind kind, Unit unit) {
        this(kind, unit, 0);
    }

    public DataType(Kind kind, Unit unit, int scale) {
        this(kind, unit, scale, null, null);
    }

    public static DataType decimal(int places) {
        return new DataType(Kind.DECIMAL, Unit.SECONDS, places);
    }

    /** The type of this kind whose values count this decimal place: see {@link #places}. */
    public static DataType of(Kind kind, int places) {
        return kind == Kind.DECIMAL ? decimal(places) : new DataType(kind, Unit.values()[places / 3]);
    }

    /** The double nearest to a decimal. */
    public static double decimalToDouble(long value, int places) {
        // Dividing two exact doubles rounds once.
        return value >= -(1L << 53) && value <= 1L << 53
                ? (double) value / (double) Math.powExact(10L, places)
                : BigDecimal.valueOf(value, places).doubleValue();
    }

    /** The decimal place that a value counts: of a second for times, of one for decimals, and otherwise 0. */
    public int places() {
        return scale + 3 * unit.ordinal();
    }

    public boolean isDecimal() {
        return kind == Kind.DECIMAL;
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isText() {
        return kind == Kind.TEXT;
    }

    public boolean isDouble() {
        return kind == Kind.DOUBLE;
    }

    /** Whether this is an integer, a double or a decimal. */
    public boolean isQuantity() {
        return isNumber() || isDecimal();
    }

    /** Whether this is a quantity that was not written as an amount or a per cent. */
    public boolean isPlainQuantity() {
        return isQuantity() && style == null;
    }

    /** Whether this is an integer or a double. */
    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DOUBLE;
    }

    public boolean isTimestamp() {
        return kind == Kind.INSTANT || kind == Kind.CLOCK;
    }

    /** Whether the unit means anything for this type. */
    public boolean hasUnit() {
        return isTimestamp() || kind == Kind.TIME || kind == Kind.DURATION;
    }

    public DataType in(Unit other) {
        return new DataType(kind, other, scale, style, shape);
    }

    /** Only a double takes a style. */
    public DataType styled(@Nullable AmountStyle other) {
        return isDouble() ? new DataType(kind, unit, scale, other, null) : this;
    }

    /** This type, with the style that suits the values of both these types. */
    public DataType styledFor(DataType one, DataType other) {
        return styled(AmountStyle.common(one.style, other.style));
    }

    /** Refuses to let amounts or per cents be taken for text. */
    public void requireUnstyled() {
        if (style != null) {
            throw style.notText();
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type && kind == type.kind && unit == type.unit && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return (kind.ordinal() * 31 + unit.ordinal()) * 31 + scale;
    }

    /** The name that users see. */
    @Override
    public String toString() {
        return kind.label;
    }
}
