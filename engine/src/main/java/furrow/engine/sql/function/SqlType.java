package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Spelling;
import furrow.engine.time.Unit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type as SQL names it, and the values that it admits, counted in its last place.
 *
 * @param wide whether it admits more than 64 bits hold
 */
record SqlType(String name, DataType type, long least, long most, boolean wide) {
    static final DataType TIMESTAMP = new DataType(Kind.CLOCK, Unit.MICROSECONDS);
    static final DataType TIMESTAMPTZ = new DataType(Kind.INSTANT, Unit.MICROSECONDS);
    static final DataType TIME = new DataType(Kind.TIME, Unit.MICROSECONDS);
    static final DataType INTERVAL = new DataType(Kind.DURATION, Unit.MICROSECONDS);

    private static final Pattern SIZED = Pattern.compile("([^(]*)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?(.*)");
    private static final int MOST_DIGITS = 38;
    private static final List<String> USUAL = List.of(
            "BOOLEAN",
            "INTEGER",
            "BIGINT",
            "DOUBLE",
            "DECIMAL",
            "VARCHAR",
            "DATE",
            "TIME",
            "TIMESTAMP",
            "TIMESTAMPTZ",
            "INTERVAL");

    static SqlType of(DataType type) {
        return new SqlType(nameOf(type), type, Long.MIN_VALUE, Long.MAX_VALUE, false);
    }

    static String nameOf(DataType type) {
        return switch (type.kind()) {
            case LOGICAL -> "BOOLEAN";
            case INTEGER -> "BIGINT";
            case DOUBLE -> "DOUBLE";
            case DECIMAL -> "DECIMAL(18," + type.scale() + ")";
            case TEXT -> "VARCHAR";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case INSTANT -> "TIMESTAMP WITH TIME ZONE";
            case CLOCK -> "TIMESTAMP";
            case DURATION -> "INTERVAL";
        };
    }

    static SqlType named(String written) {
        String name = written.toUpperCase(Locale.ROOT);
        Matcher parts = SIZED.matcher(name);
        String word = parts.matches() ? parts.group(1) + parts.group(4) : name;
        return switch (word) {
            case "BOOLEAN", "BOOL", "LOGICAL" -> of(DataType.LOGICAL);
            case "TINYINT", "INT1" -> integers(name, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "SMALLINT", "INT2", "INT16", "SHORT" -> integers(name, Short.MIN_VALUE, Short.MAX_VALUE);
            case "INTEGER", "INT", "INT4", "INT32", "SIGNED" -> integers(name, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "BIGINT", "INT8", "INT64", "LONG" -> of(DataType.INTEGER);
            case "UTINYINT", "UINT8" -> integers(name, 0, 0xFF);
            case "USMALLINT", "UINT16" -> integers(name, 0, 0xFFFF);
            case "UINTEGER", "UINT32" -> integers(name, 0, 0xFFFF_FFFFL);
            case "UBIGINT", "UINT64", "UHUGEINT" -> new SqlType(name, DataType.INTEGER, 0, Long.MAX_VALUE, true);
            case "HUGEINT", "INT128" -> new SqlType(name, DataType.INTEGER, Long.MIN_VALUE, Long.MAX_VALUE, true);
            case "DOUBLE", "DOUBLE PRECISION", "FLOAT8", "FLOAT", "FLOAT4", "REAL" -> of(DataType.DOUBLE);
            case "DECIMAL", "NUMERIC", "DEC" ->
                parts.group(2) == null
                        ? decimals(name, 18, 3)
                        : decimals(
                                name,
                                Integer.parseInt(parts.group(2)),
                                parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
            case "VARCHAR", "TEXT", "STRING", "CHAR", "BPCHAR", "NVARCHAR", "CHARACTER", "CHARACTER VARYING" ->
                of(DataType.TEXT);
            case "DATE" -> of(DataType.DATE);
            case "TIME", "TIME WITHOUT TIME ZONE" -> of(TIME);
            case "TIMESTAMP", "DATETIME", "TIMESTAMP_US", "TIMESTAMP WITHOUT TIME ZONE" ->
                of(
                        parts.group(2) == null
                                ? TIMESTAMP
                                : DataType.of(Kind.CLOCK, Math.min(9, Integer.parseInt(parts.group(2)) + 2)));
            case "TIMESTAMP_S" -> of(TIMESTAMP.in(Unit.SECONDS));
            case "TIMESTAMP_MS" -> of(TIMESTAMP.in(Unit.MILLISECONDS));
            case "TIMESTAMP_NS" -> of(TIMESTAMP.in(Unit.NANOSECONDS));
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> of(TIMESTAMPTZ);
            case "INTERVAL" -> of(INTERVAL);
            default -> {
                String guess = Spelling.suggest(word, USUAL);
                throw FurrowException.type("the type " + name + " is not supported."
                        + (guess.isEmpty() ? " Use one of " + String.join(", ", USUAL) + "." : guess));
            }
        };
    }

    /** The same limits, for values of another type. */
    SqlType in(DataType other) {
        return new SqlType(name, other, least, most, wide);
    }

    boolean admits(long value) {
        return value >= least && value <= most;
    }

    private static SqlType integers(String name, long least, long most) {
        return new SqlType(name, DataType.INTEGER, least, most, false);
    }

    private static SqlType decimals(String name, int digits, int places) {
        if (digits < 1 || digits > MOST_DIGITS || places > digits) {
            throw FurrowException.type("a DECIMAL has from 1 to 38 digits, and no more places than digits");
        }
        boolean wide = digits > DataType.MOST_PLACES;
        long most = wide ? Long.MAX_VALUE : Math.powExact(10L, digits) - 1;
        return new SqlType(name, DataType.decimal(places), -most, most, wide);
    }
}
