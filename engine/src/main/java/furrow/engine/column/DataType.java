package furrow.engine.column;

import furrow.engine.time.Unit;

/**
 * The type of a column. Every value travels as 64 bits: a double as its bits, a logical as 0 or 1, a text as its
 * code in a {@link TextPool}, a date as days since 1970, and the other times as ticks of their unit.
 */
public record DataType(Kind kind, Unit unit) {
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
        DURATION("duration");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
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
        return new DataType(kind, other);
    }

    /** The name that users see. */
    @Override
    public String toString() {
        return kind.label;
    }
}
