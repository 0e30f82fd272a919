package furrow.engine.chart;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The values from {@code first} to {@code last}, both included and finite. Values are given as keys, which sort as the
 * values do: doubles as their {@link Bounds#ordered} bits with one zero, all else as itself. So no digit of a 64-bit
 * integer or of a nanosecond timestamp is lost on the way to a pixel and back.
 */
@Api
public record Range(DataType type, long first, long last) {
    /** Whether values of this type lie along an axis, rather than name categories. */
    public static boolean suits(DataType type) {
        return !type.isText() && !type.is(DataType.Kind.LOGICAL);
    }

    /** Whether values of this type are read off a calendar or a clock. */
    public static boolean isMoment(DataType type) {
        return type.isTimestamp() || type.is(DataType.Kind.DATE) || type.is(DataType.Kind.TIME);
    }

    /** Every finite value of a type, or every positive one. */
    public static Range allowed(DataType type, boolean positive) {
        return positive ? new Range(type, 1, all(type).last) : all(type);
    }

    /** Every finite value of a type. */
    public static Range all(DataType type) {
        return type.isDouble()
                ? new Range(type, keyOf(-Double.MAX_VALUE), keyOf(Double.MAX_VALUE))
                : new Range(type, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The range between two exact texts, unless they are not two finite values of the type in order. */
    public static Optional<Range> parse(DataType type, List<String> ends) {
        try {
            return Optional.of(ends)
                    .filter(texts -> texts.size() == 2)
                    .map(texts -> new Range(type, parse(type, texts.getFirst()), parse(type, texts.getLast())))
                    .filter(range -> range.first <= range.last
                            && all(type).contains(range.first)
                            && all(type).contains(range.last));
        } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    private static long parse(DataType type, String text) {
        Unit unit = type.unit();
        return switch (type.kind()) {
            case DOUBLE -> keyOf(Double.parseDouble(text));
            case DATE -> LocalDate.parse(text).toEpochDay();
            case TIME -> LocalTime.parse(text).toNanoOfDay() / unit.nanos();
            case INSTANT, CLOCK -> {
                Instant moment = Instant.parse(type.is(DataType.Kind.CLOCK) ? text + "Z" : text);
                yield unit.ticks(moment.getEpochSecond(), moment.getNano());
            }
            case DURATION, DECIMAL ->
                new BigDecimal(text).scaleByPowerOfTen(type.places()).longValueExact();
            case INTEGER, LOGICAL, TEXT -> Long.parseLong(text);
        };
    }

    /** The key of a double. */
    public static long keyOf(double value) {
        return Bounds.ordered(doubleToRawLongBits(value + 0.0));
    }

    /** Replaces the values of a batch by their keys. */
    static void toKeys(Batch batch, DataType type) {
        long[] values = batch.values;
        for (int i = 0, size = type.isDouble() ? batch.size : 0; i < size; i++) {
            // As keyOf, in integer operations that the compiler vectorizes: the mask is empty for both zeros.
            long magnitude = values[i] << 1;
            values[i] = Bounds.ordered(values[i]) & ((magnitude | -magnitude) >> 63);
        }
    }

    /** Whether the values are counted off one by one, so that each has a next. */
    public boolean isDiscrete() {
        return type.is(DataType.Kind.INTEGER) || type.is(DataType.Kind.DATE);
    }

    public boolean contains(long key) {
        return key >= first && key <= last;
    }

    /** Whether no value within these bounds, if there are any, lies in the range. */
    boolean excludes(@Nullable Bounds bounds) {
        // Bounds keep the two zeros apart, and the negative one sorts just below the key of both.
        long least = type.isDouble() && first == 0 ? -1 : first;
        return bounds != null && (bounds.isEmpty() || bounds.max() < least || bounds.min() > last);
    }

    /** The exact text of a value. */
    public String text(long key, ZoneId zone) {
        return ValueText.of(type, type.isDouble() ? Bounds.ordered(key) : key, zone);
    }

    /** A value as a number: itself, or for a time its count of days or ticks. */
    public BigDecimal number(long key) {
        return type.isDouble() ? BigDecimal.valueOf(longBitsToDouble(Bounds.ordered(key))) : BigDecimal.valueOf(key);
    }

    /** Like {@link #number}, as the nearest double. */
    double roughly(long key) {
        return type.isDouble() ? longBitsToDouble(Bounds.ordered(key)) : (double) key;
    }

    /** A value as {@link Measure#asDoubles} gives it. */
    public double value(long key) {
        return type.isDouble() ? roughly(key) : DataType.decimalToDouble(key, type.places());
    }

    /** The finite value nearest to a number. */
    public long key(BigDecimal number) {
        Range all = all(type);
        BigDecimal held = number.max(number(all.first)).min(number(all.last));
        return type.isDouble()
                ? keyOf(held.doubleValue())
                : held.setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    BigDecimal width() {
        return number(last).subtract(number(first));
    }

    /** How far along a value lies: 0 at the first and 1 at the last. A range of one value has it in the middle. */
    public double share(long key) {
        if (first == last) {
            return key == first ? 0.5 : key < first ? -1 : 2;
        }
        double width = distance(last);
        return Double.isInfinite(width)
                ? (roughly(key) / 2 - roughly(first) / 2) / (roughly(last) / 2 - roughly(first) / 2)
                : distance(key) / width;
    }

    /** From the first value. Integers are subtracted as they are where that fits, since as doubles they may be equal. */
    private double distance(long key) {
        boolean fits = !type.isDouble() && (key - first < 0) == (key < first);
        return fits ? (double) (key - first) : roughly(key) - roughly(first);
    }

    /** The value that lies so far along, which may be beyond either end. */
    public long at(double share) {
        return key(number(first).add(width().multiply(BigDecimal.valueOf(share))));
    }

    /** This range, moved to lie within another, and cut to it if it is the wider. */
    public Range movedInto(Range outer) {
        if (first < outer.first) {
            return new Range(
                    type,
                    outer.first,
                    Math.min(outer.last, key(number(outer.first).add(width()))));
        }
        return last > outer.last
                ? new Range(type, Math.max(outer.first, key(number(outer.last).subtract(width()))), outer.last)
                : this;
    }
}
