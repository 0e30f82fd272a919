package furrow.engine.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.task.Job;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A flat column of a Parquet file: how it is stored, and which of Furrow's values it can take.
 *
 * @param length of each value in bytes, if they are arrays of one length
 * @param type what the values are to Furrow. Those that are past 64 bits are text instead.
 * @param categories null unless it is categorical
 */
public record ParquetField(
        SchemaNode.PrimitiveNode leaf,
        int length,
        DataType type,
        @Nullable Categories categories) {
    static final int INT96_BYTES = 12;

    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    /** How Furrow shows bytes that are not UTF-8. */
    private static final Pattern SPELLED_BYTES = Pattern.compile("0x([0-9a-f]{2})++");

    static ParquetField of(SchemaNode.PrimitiveNode leaf, int length, ArrowNote arrow) {
        DataType plain = ParquetTypes.plainType(leaf);
        DataType duration = arrow.duration(leaf.name());
        DataType type =
                plain == null ? otherType(leaf) : plain.equals(DataType.INTEGER) && duration != null ? duration : plain;
        return new ParquetField(leaf, length, type, arrow.categories(leaf.name()));
    }

    static DataType otherType(SchemaNode.PrimitiveNode leaf) {
        return switch (leaf.logicalType()) {
            case null -> leaf.type() == PhysicalType.INT96 ? new DataType(Kind.INSTANT, Unit.SECONDS) : DataType.TEXT;
            case LogicalType.IntType _ -> DataType.INTEGER;
            case LogicalType.Float16Type _ -> DataType.DOUBLE;
            case LogicalType.NullType _ -> DataType.LOGICAL;
            case LogicalType.DecimalType decimal
            when decimal.scale() >= 0 && decimal.scale() <= DataType.MOST_PLACES -> DataType.decimal(decimal.scale());
            default -> DataType.TEXT;
        };
    }

    public String name() {
        return leaf.name();
    }

    PhysicalType physical() {
        return leaf.type();
    }

    @Nullable
    LogicalType logical() {
        return leaf.logicalType();
    }

    public boolean isRequired() {
        return leaf.repetitionType() == RepetitionType.REQUIRED;
    }

    boolean isUnsigned() {
        return logical() instanceof LogicalType.IntType integer && !integer.isSigned();
    }

    /** The bytes of each value, or 0 if they differ or are single bits. */
    int width() {
        return switch (physical()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case BOOLEAN, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> length;
        };
    }

    /** Whether its values are arrays of bytes. */
    boolean hasBytes() {
        return physical() == PhysicalType.BYTE_ARRAY
                || physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY
                || physical() == PhysicalType.INT96;
    }

    /** The type to give values of this type. Spark's old timestamps take any unit. */
    public DataType typeFor(DataType given) {
        return physical() == PhysicalType.INT96 && given.is(Kind.INSTANT) ? given : type;
    }

    /** The type as a message names it, if it takes less than Furrow's own; else null. */
    public @Nullable String narrowType() {
        return switch (logical()) {
            case null ->
                switch (physical()) {
                    case INT32 -> "int32";
                    case FLOAT -> "float32";
                    case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> "binary";
                    case BOOLEAN, INT64, INT96, DOUBLE -> null;
                };
            case LogicalType.IntType number -> (number.isSigned() ? "int" : "uint") + number.bitWidth();
            case LogicalType.DecimalType decimal -> "decimal(" + decimal.precision() + ", " + decimal.scale() + ")";
            case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
                categories == null || categories.allowed() == null ? null : "an enum";
            case LogicalType.DateType _ -> "date32";
            case LogicalType.TimeType _, LogicalType.TimestampType _ -> null;
            default -> logical().toString().toLowerCase(Locale.ROOT);
        };
    }

    /** Whether it takes a present value of its type that is not text. */
    public boolean takes(long value) {
        double number = Double.longBitsToDouble(value);
        return switch (logical()) {
            case LogicalType.IntType integer
            when integer.isSigned() -> value >> (integer.bitWidth() - 1) == value >> 63;
            case LogicalType.IntType integer -> value >= 0 && value >> (integer.bitWidth() - 1) <= 1;
            case LogicalType.DecimalType decimal ->
                decimal.precision() > 18 || value / Math.powExact(10L, decimal.precision()) == 0;
            case LogicalType.Float16Type _ ->
                Double.compare(JavaValues.widen(Float.float16ToFloat(Float.floatToFloat16((float) number))), number)
                        == 0;
            case LogicalType.NullType _ -> false;
            case null, default ->
                physical() == PhysicalType.FLOAT
                        ? (float) number == number || Double.compare(JavaValues.widen((float) number), number) == 0
                        : physical() != PhysicalType.INT32 || value == (int) value;
        };
    }

    public boolean takes(String text) {
        return switch (logical()) {
            case null ->
                !SPELLED_BYTES.matcher(text).matches() && (length == 0 || text.getBytes(UTF_8).length == length);
            case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
                categories == null || categories.allows(text);
            case LogicalType.UuidType _ -> UUID.matcher(text).matches();
            default -> false;
        };
    }

    public void requireCodesFor(Column column, Job job) {
        if (categories != null) {
            categories.requireCodesFor(name(), column, job);
        }
    }

    /** Whether a column that was read from this field still has each value just as it is stored. */
    public boolean isStoredAs(Column read) {
        if (!read.type().equals(type) || ParquetTypes.plainType(leaf) == null || physical() == PhysicalType.FLOAT) {
            return false;
        }
        Column texts = type.isText() ? read : null;
        Batch batch = new Batch();
        for (long from = 0; texts != null && from < texts.rows(); from += Batch.ROWS) {
            texts.read(from, (int) Math.min(Batch.ROWS, texts.rows() - from), batch);
            TextBuffer buffer = batch.texts();
            for (int i = 0; i < batch.size; i++) {
                if (buffer.length(i) > 2
                        && buffer.bytes()[buffer.start(i) + 1] == 'x'
                        && SPELLED_BYTES.matcher(buffer.string(i)).matches()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Values that it takes, as they are stored: numbers, or bytes in the place of texts. */
    Column stored(Column column) {
        DataType own = column.type();
        if (!hasBytes() || (own.isText() && !(logical() instanceof LogicalType.UuidType))) {
            return column;
        }
        return DerivedColumn.of(
                DataType.TEXT,
                (in, out) -> {
                    TextBuffer texts = own.isText() ? in[0].texts() : null;
                    TextBuffer stored = out.newTexts();
                    for (int i = 0; i < out.size; i++) {
                        byte[] bytes = out.isMissing(i)
                                ? new byte[0]
                                : texts != null
                                        ? HexFormat.of()
                                                .parseHex(texts.string(i).replace("-", ""))
                                        : bytesOf(own, in[0].values[i]);
                        stored.add(bytes, 0, bytes.length);
                    }
                },
                column);
    }

    private byte[] bytesOf(DataType own, long value) {
        ByteBuffer bytes =
                ByteBuffer.allocate(length == 0 ? Long.BYTES : length).order(ByteOrder.LITTLE_ENDIAN);
        if (own.isDouble()) {
            bytes.putShort(Float.floatToFloat16((float) Double.longBitsToDouble(value)));
        } else if (own.isTimestamp()) {
            long day = own.unit().perSecond() * Days.SECONDS;
            bytes.putLong(Math.floorMod(value, day) * own.unit().nanos())
                    .putInt(Math.toIntExact(Math.floorDiv(value, day) + JULIAN_DAY_OF_1970));
        }
        // A decimal starts with its highest byte.
        while (bytes.hasRemaining()) {
            bytes.put((byte) (value >> Math.min(63, 8 * (bytes.remaining() - 1))));
        }
        return bytes.array();
    }
}
