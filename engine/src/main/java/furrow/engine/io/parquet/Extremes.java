package furrow.engine.io.parquet;

import static java.lang.Double.longBitsToDouble;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import furrow.engine.column.TextBuffer;
import furrow.engine.simd.Words;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.DoubleToLongFunction;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Finds the statistics of a chunk that is written, in the order that Parquet gives its type. */
final class Extremes {
    private static final int LONGEST_TEXT = 64;

    private final ParquetField field;
    private final ChunkValues values;
    private final long missing;

    private Extremes(ParquetField field, ChunkValues values, int rows) {
        this.field = field;
        this.values = values;
        missing = (long) rows - values.present;
    }

    static Statistics of(ParquetField field, ChunkValues values, int rows) {
        return new Extremes(field, values, rows).find();
    }

    private Statistics find() {
        if (values.entries == 0 || field.physical() == PhysicalType.INT96) {
            return exact(null, null, null);
        }
        long[] numbers = values.numbers;
        TextBuffer texts = values.texts;
        if (field.physical() == PhysicalType.DOUBLE) {
            return ofFractions(entry -> longBitsToDouble(numbers[entry]), Double::doubleToRawLongBits);
        }
        if (field.physical() == PhysicalType.FLOAT) {
            return ofFractions(
                    entry -> (float) longBitsToDouble(numbers[entry]),
                    number -> Float.floatToRawIntBits((float) number));
        }
        if (!field.hasBytes()) {
            return ofIntegers();
        }
        return switch (field.logical()) {
            case null -> ofBytes(this::compareBytes);
            case LogicalType.StringType _,
                    LogicalType.EnumType _,
                    LogicalType.JsonType _,
                    LogicalType.BsonType _,
                    LogicalType.UuidType _ -> ofBytes(this::compareBytes);
            case LogicalType.DecimalType _ ->
                ofBytes((one, other) -> decimal(one).compareTo(decimal(other)));
            case LogicalType.Float16Type _ ->
                ofFractions(
                        entry -> Float.float16ToFloat((short) texts.firstBytes(entry)),
                        number -> Float.floatToFloat16((float) number));
            default -> exact(null, null, null);
        };
    }

    private Statistics ofIntegers() {
        long flip = field.isUnsigned() ? Long.MIN_VALUE : 0;
        long[] numbers = values.numbers;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int entry = 0, count = values.entries; entry < count; entry++) {
            min = Math.min(min, numbers[entry] ^ flip);
            max = Math.max(max, numbers[entry] ^ flip);
        }
        return exact(bytesOf(min ^ flip), bytesOf(max ^ flip), null);
    }

    /** Either zero stands for both. With a NaN there are no bounds, since by them DuckDB would skip it. */
    private Statistics ofFractions(IntToDoubleFunction numberOf, DoubleToLongFunction stored) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        long nans = 0;
        for (int entry = 0, count = values.entries; entry < count; entry++) {
            double number = numberOf.applyAsDouble(entry);
            min = number < min ? number : min;
            max = number > max ? number : max;
            nans += Double.isNaN(number) ? 1 : 0;
        }
        int[] codes = values.codes;
        if (nans > 0 && codes != null) {
            nans = Arrays.stream(codes, 0, values.present)
                    .filter(entry -> Double.isNaN(numberOf.applyAsDouble(entry)))
                    .count();
        }
        return nans > 0
                ? exact(null, null, nans)
                : exact(
                        bytesOf(stored.applyAsLong(min == 0 ? -0.0 : min)),
                        bytesOf(stored.applyAsLong(max == 0 ? 0.0 : max)),
                        nans);
    }

    private byte[] bytesOf(long bits) {
        byte[] word = new byte[Long.BYTES];
        Words.put(word, 0, bits);
        return Arrays.copyOf(word, Math.max(1, field.width()));
    }

    private Statistics ofBytes(IntBinaryOperator order) {
        int least = 0;
        int greatest = 0;
        for (int entry = 1; entry < values.entries; entry++) {
            if (order.applyAsInt(entry, least) < 0) {
                least = entry;
            } else if (order.applyAsInt(entry, greatest) > 0) {
                greatest = entry;
            }
        }
        byte[] min = text(least);
        byte[] max = text(greatest);
        if (field.length() > 0 || field.logical() instanceof LogicalType.DecimalType) {
            return exact(min, max, null);
        }
        byte[] below = min.length > LONGEST_TEXT ? shortAndBelow(min) : min;
        byte[] above = max.length > LONGEST_TEXT ? shortAndAbove(max) : max;
        return above == null
                ? exact(null, null, null)
                : new Statistics(
                        below,
                        above,
                        missing,
                        null,
                        false,
                        below.length == min.length,
                        above.length == max.length,
                        null);
    }

    private int compareBytes(int one, int other) {
        TextBuffer texts = values.texts;
        long first = Long.reverseBytes(texts.firstBytes(one));
        long second = Long.reverseBytes(texts.firstBytes(other));
        return first != second ? Long.compareUnsigned(first, second) : texts.compare(one, texts, other);
    }

    private BigInteger decimal(int entry) {
        return values.texts.length(entry) == 0 ? BigInteger.ZERO : new BigInteger(text(entry));
    }

    private byte[] text(int entry) {
        return Arrays.copyOfRange(values.texts.bytes(), values.texts.start(entry), values.texts.end(entry));
    }

    /** Readers refuse statistics that end within a character. */
    private static byte[] shortAndBelow(byte[] text) {
        int length = LONGEST_TEXT;
        while (length > 0 && !TextBuffer.startsCharacter(text[length])) {
            length--;
        }
        return Arrays.copyOf(text, length);
    }

    /** Ends with the last character whose last byte can be raised; null if there is none. */
    private static byte @Nullable [] shortAndAbove(byte[] text) {
        for (int length = LONGEST_TEXT; length > 0; length--) {
            int last = text[length - 1] & 0xFF;
            if (TextBuffer.startsCharacter(text[length]) && last != 0x7F && last != 0xBF && last != 0xFF) {
                byte[] above = Arrays.copyOf(text, length);
                above[length - 1]++;
                return above;
            }
        }
        return null;
    }

    private Statistics exact(byte @Nullable [] min, byte @Nullable [] max, @Nullable Long nans) {
        return new Statistics(min, max, missing, null, false, true, true, nans);
    }
}
