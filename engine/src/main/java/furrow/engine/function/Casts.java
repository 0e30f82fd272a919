package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.typed.Field;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.ToDouble;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Expression;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The conversions that happen without being asked for. None of them loses a digit in silence. */
public final class Casts {
    static final Bounds EXACT_AS_DOUBLES = new Bounds(-(1L << 53), 1L << 53, true);

    private static final double TWO_TO_63 = 0x1p63;

    private Casts() {}

    /** An integer or a double; a logical counts as an integer, and a decimal as a double. */
    static Vector number(Builder builder, Vector vector) {
        if (vector.type().isDecimal()) {
            return Decimals.toDouble(builder, vector);
        }
        if (vector.type().isNumber() || vector.type().is(Kind.LOGICAL)) {
            return vector.type().isNumber()
                    ? styled(builder, vector, null)
                    : relabel(builder, vector, DataType.INTEGER);
        }
        throw FurrowException.type(
                builder.name() + " needs numbers, not " + vector.describe() + ". Convert it with as.numeric().");
    }

    /** Like {@link #number}, but decimals and durations stay as they are, since their values can be added. */
    static Vector amount(Builder builder, Vector vector) {
        return vector.type().isDecimal() || vector.type().is(Kind.DURATION) ? vector : number(builder, vector);
    }

    /** An integer, from one or from a double without a fraction. */
    public static Vector wholeNumber(Builder builder, Vector vector) {
        Vector number = number(builder, vector);
        return !number.type().isDouble()
                ? number
                : builder.quietly().apply(DataType.INTEGER, Loops.unary(Casts::exactLong), number);
    }

    public static Vector logical(Builder builder, Vector vector) {
        if (vector.type().isNumber()) {
            return Comparison.compare(builder.quietly(), "!=", vector, Vector.of(0L));
        }
        if (!vector.type().is(Kind.LOGICAL)) {
            throw FurrowException.type(
                    "a condition must be TRUE or FALSE, not " + vector.describe() + ". Compare it with something.");
        }
        return vector;
    }

    /** The same 64-bit values under another type. Neither type is double or text. */
    public static Vector relabel(Builder builder, Vector vector, DataType type) {
        if (vector.expression() instanceof Expression.Data(Column column)) {
            return Vector.of(new RelabelledColumn(column, type, null, 0), vector.groups());
        }
        return builder.quietly().apply(type, Loops.monotone(value -> value), vector);
    }

    /** Doubles in the style of some amounts, or for null as plain numbers. Other types stay as they are. */
    public static Vector styled(Builder builder, Vector vector, @Nullable AmountStyle style) {
        if (!vector.type().isDouble() || Objects.equals(vector.type().style(), style)) {
            return vector;
        }
        DataType type = vector.type().styled(style);
        return vector.expression() instanceof Expression.Data(StoredColumn stored)
                ? new Vector(new Expression.Data(stored.styled(style)), vector.groups(), vector.names())
                : builder.quietly().apply(type, Loops.unary(bits -> bits).bounded(List::getFirst), vector);
    }

    /** For a call that removes a part of some values' text. Per cents that went through an exported file are plain numbers. */
    public static void warnOfPercentSign(Builder builder, String part, DataType type) {
        if (type.isDouble() && type.style() == null && part.contains(AmountStyle.PERCENT)) {
            builder.job()
                    .monitor()
                    .losses()
                    .warn(
                            "line " + builder.place().line()
                                    + ": these are numbers, so there is no % to remove. Per cents are now read as numbers: 5% is 0.05, and needs no dividing by 100.");
        }
    }

    /** Converts vectors to one type that holds all their values, which is text if they mix text and numbers. */
    public static List<Vector> unify(Builder builder, List<Vector> vectors) {
        List<Vector> read = readLiterals(builder, vectors);
        DataType common = null;
        for (Vector vector : read) {
            if (!vector.isUntypedMissing()) {
                common = common == null
                        ? vector.type()
                        : wider(common, vector.type()).styledFor(common, vector.type());
            }
        }
        boolean mixed = common != null
                && common.style() != null
                && read.stream()
                        .anyMatch(vector -> !vector.isScalar() && vector.type().isPlainQuantity());
        DataType type = common == null ? DataType.LOGICAL : mixed ? common.styled(AmountStyle.MIXED) : common;
        return read.stream()
                .map(vector -> styled(builder, exactly(builder, vector, type), type.style()))
                .toList();
    }

    /** Converts two vectors to one type for matching. Text is never matched with numbers. */
    public static List<Vector> unifyKeys(Builder builder, Vector left, Vector right) {
        List<Vector> pair = comparable(builder, left, right);
        for (int side = 0; side < 2; side++) {
            if (pair.get(side).type().isDouble() && pair.get(1 - side).type().isDecimal()) {
                return pair.stream().map(vector -> number(builder, vector)).toList();
            }
            // Doubles that are all whole can meet integers too large for a double.
            if (pair.get(side).type().isDouble()
                    && pair.get(1 - side).type().is(Kind.INTEGER)
                    && !fitsDouble(builder, pair.get(1 - side))) {
                return pair.stream().map(vector -> wholeNumber(builder, vector)).toList();
            }
        }
        return unify(builder, pair);
    }

    /** Brings two vectors to one kind of type, or both to numbers. Their units may still differ. */
    public static List<Vector> comparable(Builder builder, Vector left, Vector right) {
        List<Vector> pair = new ArrayList<>(readLiterals(builder, List.of(left, right)));
        for (int side = 0; side < 2; side++) {
            Vector own = pair.get(side);
            DataType other = pair.get(1 - side).type();
            if (own.isUntypedMissing()) {
                pair.set(side, to(builder, own, other));
            } else if (own.type().isText() && (other.isTimestamp() || other.is(Kind.DATE))) {
                pair.set(side, TimeText.comparedWith(builder, own, other));
            } else if (own.type().isNumber() && other.is(Kind.DURATION)) {
                pair.set(side, TimeArithmetic.duration(builder, own));
            }
        }
        DataType first = pair.get(0).type();
        DataType second = pair.get(1).type();
        if (first.kind() == second.kind() || (isNumeric(first) && isNumeric(second))) {
            return pair;
        }
        if (first.isText() || second.isText()) {
            first.requireUnstyled();
            second.requireUnstyled();
        }
        if (!isMoment(first) || !isMoment(second)) {
            String advice = first.isText() || second.isText()
                    ? "Add or remove the quotes, or convert one side with as.numeric() or as.character()."
                    : "Write a date or a time between quotes, as in \"2024-03-07\".";
            throw FurrowException.type(
                    "cannot compare " + left.describe() + " with " + right.describe() + ". " + advice);
        }
        // Moving a single value is cheaper than moving a column, and a column of clock readings is never shifted.
        boolean clock = pair.stream().anyMatch(vector -> vector.type().is(Kind.CLOCK) && !vector.isScalar());
        Kind kind = clock || (!first.is(Kind.INSTANT) && !second.is(Kind.INSTANT)) ? Kind.CLOCK : Kind.INSTANT;
        return pair.stream()
                .map(vector ->
                        to(builder, vector, new DataType(kind, vector.type().unit())))
                .toList();
    }

    /** Converts to a type that {@link #wider} allows. A large integer is rounded to a double, as in arithmetic. */
    public static Vector to(Builder builder, Vector vector, DataType type) {
        DataType from = vector.type();
        Builder quiet = builder.quietly();
        if (from.equals(type)) {
            return vector;
        }
        if (vector.isUntypedMissing()) {
            return new Vector(Vector.missing(type).expression(), vector.groups());
        }
        if (type.isText()) {
            return Conversions.toText(quiet, vector);
        }
        if (type.isDouble() && from.isDecimal()) {
            return Decimals.toDouble(builder, vector);
        }
        if (type.isDouble()) {
            return quiet.apply(type, new ToDouble(0).bounded(in -> doubleBounds(in.getFirst())), vector);
        }
        if (type.is(Kind.INTEGER)) {
            return relabel(builder, vector, type);
        }
        if (from.kind() != type.kind() && !type.isDecimal()) {
            Vector clock = Clocks.reading(quiet, vector, builder.zone());
            return to(builder, type.is(Kind.INSTANT) ? Clocks.instant(quiet, clock, builder.zone()) : clock, type);
        }
        long factor = Math.powExact(10L, type.places() - from.places());
        return quiet.apply(type, Loops.monotone(ticks -> Math.multiplyExact(ticks, factor)), vector);
    }

    /** Whether all the integers are small enough to be exact as doubles. */
    static boolean fitsDouble(Builder builder, Vector integers) {
        return EXACT_AS_DOUBLES.covers(Columns.bounds(builder.job(), builder.lazy(integers)));
    }

    public static boolean isNumeric(DataType type) {
        return type.isQuantity() || type.is(Kind.LOGICAL);
    }

    public static boolean isMoment(DataType type) {
        return type.isTimestamp() || type.is(Kind.DATE);
    }

    private static Vector exactly(Builder builder, Vector vector, DataType type) {
        if (type.shape() != null && !type.shape().equals(vector.type().shape())) {
            Vector text = to(builder, vector, type);
            if (text.expression() instanceof Constant one) {
                return new Vector(new Constant(type, one.bits(), one.missing(), one.text()), text.groups());
            }
            Column codes = builder.column(text);
            return Vector.of(new RelabelledColumn(codes, type, codes.pool(), 0), text.groups());
        }
        if (type.isDouble() && vector.type().is(Kind.INTEGER)) {
            return builder.quietly().apply(type, Loops.unary(Casts::exactDouble), vector);
        }
        if (type.isDouble() && vector.type().isDecimal()) {
            int places = vector.type().places();
            return builder.quietly()
                    .apply(type, Loops.unary(value -> faithfulDouble(BigDecimal.valueOf(value, places))), vector);
        }
        return to(builder, vector, type);
    }

    private static DataType wider(DataType left, DataType right) {
        if (left.shape() != null || right.shape() != null) {
            return Field.wider(left, right);
        }
        if (Decimals.areExact(left, right)) {
            return DataType.decimal(Math.max(left.places(), right.places()));
        }
        if (left.kind() == right.kind()) {
            return left.in(left.unit().finer(right.unit()));
        }
        if (left.isText() || right.isText()) {
            return DataType.TEXT;
        }
        if (isNumeric(left) && isNumeric(right)) {
            return left.isDouble() || right.isDouble() ? DataType.DOUBLE : DataType.INTEGER;
        }
        if (isMoment(left) && isMoment(right)) {
            Kind kind = left.is(Kind.CLOCK) || right.is(Kind.CLOCK) ? Kind.CLOCK : Kind.INSTANT;
            return new DataType(kind, left.unit().finer(right.unit()));
        }
        throw FurrowException.type(
                "one column cannot hold both " + left + " and " + right + " values. Convert one of them.");
    }

    /** A single text among dates or times is read as one of them, and a single double among decimals as one of those. */
    private static List<Vector> readLiterals(Builder builder, List<Vector> vectors) {
        if (vectors.stream().anyMatch(vector -> vector.type().isDecimal())) {
            return vectors.stream().map(Decimals::literal).toList();
        }
        DataType time = vectors.stream()
                .map(Vector::type)
                .filter(type -> isMoment(type) || type.is(Kind.TIME))
                .findFirst()
                .orElse(null);
        return vectors.stream()
                .map(vector -> time != null && vector.type().isText() && vector.constant() != null
                        ? TimeText.literal(
                                builder, requireNonNull(vector.constant()).text(), time)
                        : vector)
                .toList();
    }

    private static Bounds doubleBounds(Bounds integers) {
        return new Bounds(
                Bounds.ordered(doubleToRawLongBits((double) integers.min())),
                Bounds.ordered(doubleToRawLongBits((double) integers.max())),
                integers.missing());
    }

    private static long exactDouble(long value) {
        double converted = (double) value;
        if ((long) converted != value || converted == TWO_TO_63) {
            throw losesDigits(Long.toString(value));
        }
        return doubleToRawLongBits(converted);
    }

    private static long faithfulDouble(BigDecimal value) {
        if (BigDecimal.valueOf(value.doubleValue()).compareTo(value) != 0) {
            throw losesDigits(value.toPlainString());
        }
        return doubleToRawLongBits(value.doubleValue());
    }

    private static FurrowException losesDigits(String value) {
        return FurrowException.value(
                value + " would lose digits as a double. Use as.numeric() to accept that, or as.character().");
    }

    private static long exactLong(long bits) {
        double value = longBitsToDouble(bits);
        if (value != Math.rint(value) || value < -TWO_TO_63 || value >= TWO_TO_63) {
            throw FurrowException.value("a whole number is needed, not " + ValueText.of(value));
        }
        return (long) value;
    }
}
