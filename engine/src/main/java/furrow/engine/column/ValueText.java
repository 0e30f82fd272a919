package furrow.engine.column;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The text of a value. It always reads back as exactly that value. */
@Api
public final class ValueText {
    private static final long FARTHEST_ZONED = 1L << 50;

    private ValueText() {}

    /** The texts of some rows of a column, with null for a missing value. Instants are shown in the zone. */
    public static @Nullable String[] of(Column column, long from, int count, ZoneId zone) {
        @Nullable String[] cells = new String[count];
        Batch batch = new Batch(count);
        for (int done = 0; done < count; done += batch.size) {
            column.read(from + done, Math.min(count - done, Batch.ROWS), batch);
            TextBuffer texts = column.type().isText() ? batch.texts() : null;
            for (int i = 0; i < batch.size; i++) {
                if (!batch.isMissing(i)) {
                    cells[done + i] = texts != null ? texts.string(i) : of(column.type(), batch.values[i], zone);
                }
            }
        }
        return cells;
    }

    /** The text of a present value of any type but text. A duration is given in seconds. */
    public static String of(DataType type, long value, ZoneId zone) {
        Unit unit = type.unit();
        return switch (type.kind()) {
            case LOGICAL -> value != 0 ? "TRUE" : "FALSE";
            case INTEGER -> Long.toString(value);
            case DOUBLE -> of(longBitsToDouble(value));
            case DATE -> date(value);
            case TIME -> time(unit.secondsOf(value), unit.nanosOf(value));
            case CLOCK -> clock(unit.secondsOf(value), unit.nanosOf(value));
            case INSTANT -> {
                long seconds = unit.secondsOf(value);
                ZoneOffset offset = Math.abs(seconds >> 1) > FARTHEST_ZONED
                        ? ZoneOffset.UTC
                        : zone.getRules().getOffset(Instant.ofEpochSecond(seconds));
                yield clock(seconds + offset.getTotalSeconds(), unit.nanosOf(value)) + offset.getId();
            }
            case DURATION ->
                BigDecimal.valueOf(value, type.places()).stripTrailingZeros().toPlainString();
            case DECIMAL -> BigDecimal.valueOf(value, type.scale()).toPlainString();
            case TEXT -> throw new IllegalArgumentException("a text code means nothing without its pool");
        };
    }

    /** The shortest text that reads back as this double. Only very large and very small ones get an exponent. */
    public static String of(double value) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "Inf" : "-Inf";
        }
        String text = Double.toString(value);
        int e = text.indexOf('E');
        if (e < 0) {
            return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        }
        int exponent = Integer.parseInt(text, e + 1, text.length(), 10);
        if (exponent >= -7 && exponent < 16) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.substring(0, text.startsWith(".0", e - 2) ? e - 2 : e) + (exponent < 0 ? "e" : "e+") + exponent;
    }

    /** Files can hold days beyond the reach of {@code java.time}, often to stand for "never". */
    private static String date(long days) {
        long civil = Days.civil(days);
        long year = civil >> 9;
        StringBuilder text = new StringBuilder(year < 0 ? "-" : year > 9999 ? "+" : "");
        pad(text, Math.abs(year), 4).append('-');
        pad(text, civil >> 5 & 15, 2).append('-');
        return pad(text, civil & 31, 2).toString();
    }

    private static String clock(long seconds, int nanos) {
        return date(Math.floorDiv(seconds, Days.SECONDS)) + "T" + time(Math.floorMod(seconds, Days.SECONDS), nanos);
    }

    private static String time(long seconds, int nanos) {
        StringBuilder text = new StringBuilder(18);
        pad(text, seconds / 3600, 2).append(':');
        pad(text, seconds / 60 % 60, 2).append(':');
        pad(text, seconds % 60, 2);
        if (nanos != 0) {
            Unit unit = Unit.holding(nanos);
            pad(text.append('.'), nanos / unit.nanos(), 3 * unit.ordinal());
        }
        return text.toString();
    }

    private static StringBuilder pad(StringBuilder text, long number, int width) {
        String digits = Long.toString(number);
        return text.repeat('0', Math.max(0, width - digits.length())).append(digits);
    }
}
