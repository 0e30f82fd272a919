package furrow.engine.io.parquet;

import static java.lang.Double.doubleToRawLongBits;

import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import furrow.engine.column.Bounds;
import furrow.engine.column.Pieces.Claim;
import furrow.engine.column.Pieces.TextRange;
import furrow.engine.io.typed.JavaValues;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** As much of a flat column's statistics as can be trusted, in Furrow's values. */
final class Claims {
    /** These ordered the bytes of a decimal without regard to its sign. */
    private static final Pattern UNSIGNED_DECIMALS = Pattern.compile("parquet-cpp(-arrow)? version [0-3]\\.");

    private static final Claim NO_VALUE = new Claim(Bounds.NONE.orMissing(true), false, null);
    private static final int LONGEST_TEXT = 256;

    private final ParquetField field;
    private final boolean ordered;

    Claims(FileMetaData file, ParquetField field) {
        this.field = field;
        int position = field.leaf().columnIndex();
        boolean unknownOrder =
                position < file.columnOrders().size() && file.columnOrders().get(position) == ColumnOrder.UNKNOWN;
        ordered = !unknownOrder
                && !(field.hasBytes()
                        && field.type().isDecimal()
                        && UNSIGNED_DECIMALS
                                .matcher(String.valueOf(file.createdBy()))
                                .lookingAt());
    }

    Claim of(@Nullable Statistics known, long rows) {
        Long nulls = known == null ? null : known.nullCount();
        if (rows == 0) {
            return new Claim(Bounds.NONE, false, null);
        }
        if (field.logical() instanceof LogicalType.NullType || (!field.isRequired() && Objects.equals(nulls, rows))) {
            return NO_VALUE;
        }
        boolean missing = !field.isRequired() && !Objects.equals(nulls, 0L);
        Bounds unknown = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, missing);
        // The old statistics compare signed numbers, and bytes as if they were.
        if (known == null
                || known.minValue() == null
                || known.maxValue() == null
                || !ordered
                || (known.isMinMaxDeprecated() && (field.isUnsigned() || field.hasBytes()))) {
            return new Claim(unknown, true, null);
        }
        if (field.type().isText()) {
            return new Claim(unknown, false, texts(known.minValue(), known.maxValue()));
        }
        OptionalLong min = number(known.minValue());
        OptionalLong max = number(known.maxValue());
        if (min.isEmpty() || max.isEmpty() || min.getAsLong() > max.getAsLong()) {
            return new Claim(unknown, true, null);
        }
        if (!field.type().isDouble()) {
            return new Claim(new Bounds(min.getAsLong(), max.getAsLong(), missing), false, null);
        }
        // Writers take one zero for the other, and the negative one is -1 here.
        Bounds bounds = new Bounds(
                min.getAsLong() == 0 ? -1 : min.getAsLong(), max.getAsLong() == -1 ? 0 : max.getAsLong(), missing);
        return new Claim(bounds, !Objects.equals(known.nanCount(), 0L), null);
    }

    /** A writer may cut the greatest text short without raising it, so it stands for all that start with it. */
    private @Nullable TextRange texts(byte[] least, byte[] greatest) {
        if (field.physical() != PhysicalType.BYTE_ARRAY
                || ParquetTypes.plainType(field.leaf()) == null
                || Arrays.compareUnsigned(least, greatest) > 0) {
            return null;
        }
        byte[] limit = Arrays.copyOf(greatest, Math.min(greatest.length, LONGEST_TEXT) + 1);
        limit[limit.length - 1] = (byte) 0xFF;
        return new TextRange(Arrays.copyOf(least, Math.min(least.length, LONGEST_TEXT)), limit);
    }

    /** A value as {@link Bounds} has it; empty if it has no place there. */
    private OptionalLong number(byte[] value) {
        PhysicalType physical = field.physical();
        if (field.hasBytes()) {
            return field.type().isDecimal() ? PageValues.decimal(value, 0, value.length) : OptionalLong.empty();
        }
        if (value.length != (physical == PhysicalType.BOOLEAN ? 1 : field.width())) {
            return OptionalLong.empty();
        }
        long bits = 0;
        for (int at = value.length - 1; at >= 0; at--) {
            bits = bits << 8 | (value[at] & 0xFF);
        }
        if (field.type().isDouble()) {
            double number = physical == PhysicalType.FLOAT
                    ? JavaValues.widen(Float.intBitsToFloat((int) bits))
                    : Double.longBitsToDouble(bits);
            return Double.isNaN(number)
                    ? OptionalLong.empty()
                    : OptionalLong.of(Bounds.ordered(doubleToRawLongBits(number)));
        }
        if (field.isUnsigned()) {
            boolean fits = bits >= 0 && (ParquetTypes.plainType(field.leaf()) == null || bits == (int) bits);
            return fits ? OptionalLong.of(bits) : OptionalLong.empty();
        }
        return OptionalLong.of(physical == PhysicalType.INT32 ? (int) bits : bits);
    }
}
