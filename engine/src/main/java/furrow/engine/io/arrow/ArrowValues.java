package furrow.engine.io.arrow;

import static java.lang.Double.doubleToRawLongBits;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.LargeListViewVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.UnionVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** What Arrow's types and values are to Furrow. */
final class ArrowValues {
    private static final long MILLIS_A_DAY = 1000L * Days.SECONDS;

    private record Place(FieldVector vector, int index) {}

    private ArrowValues() {}

    /** The type of a column that may have no value to tell it. */
    static @Nullable DataType declaredType(ArrowType type) {
        return switch (type) {
            case OddNumber number -> declaredType(number.declared);
            case ArrowType.Int _ -> DataType.INTEGER;
            case ArrowType.FloatingPoint _ -> DataType.DOUBLE;
            case ArrowType.Date _ -> DataType.DATE;
            case ArrowType.Time time -> new DataType(Kind.TIME, unit(time.getUnit()));
            case ArrowType.Duration duration -> new DataType(Kind.DURATION, unit(duration.getUnit()));
            case ArrowType.Timestamp stamp ->
                new DataType(
                        stamp.getTimezone() == null || stamp.getTimezone().isEmpty() ? Kind.CLOCK : Kind.INSTANT,
                        unit(stamp.getUnit()));
            case ArrowType.Decimal decimal ->
                DataType.decimal(decimal.getScale() >= 0 && decimal.getScale() <= 9 ? decimal.getScale() : 0);
            case ArrowType.Bool _, ArrowType.Null _, ArrowType.RunEndEncoded _ -> null;
            default -> DataType.TEXT;
        };
    }

    /** Sets a cell, whose column takes the type that its values need. */
    static void set(ArrowReader reader, FieldVector vector, int index, ColumnCells cells, int row) {
        if (isEncoded(vector)) {
            Place place = decode(reader, vector, index);
            if (place != null) {
                set(reader, place.vector, place.index, cells, row);
            }
            return;
        }
        DataType type = declaredType(vector.getField().getType());
        if (type != null && type.hasUnit() && !vector.isNull(index)) {
            cells.set(row, type, rawValue((BaseFixedWidthVector) vector, index));
        } else {
            JavaValues.set(cells, row, textOrBytes(reader, vector, index));
        }
    }

    /** Like {@link #toJava}, but it leaves a text as its bytes, which need not be UTF-8. */
    static @Nullable Object textOrBytes(ArrowReader reader, FieldVector vector, int index) {
        if (isEncoded(vector)) {
            Place place = decode(reader, vector, index);
            return place == null ? null : textOrBytes(reader, place.vector, place.index);
        }
        return vector instanceof VariableWidthFieldVector texts && !vector.isNull(index)
                ? texts.get(index)
                : toJava(reader, vector, index);
    }

    /** The 64 bits of each present value of a vector whose type holds them all, and is not text. */
    static IntToLongFunction bitsOf(FieldVector vector) {
        return switch (vector) {
            case BitVector flags -> flags::get;
            case BaseIntVector integers -> integers::getValueAsLong;
            case Float4Vector floats -> index -> doubleToRawLongBits(JavaValues.widen(floats.get(index)));
            case Float2Vector halves -> index -> doubleToRawLongBits(JavaValues.widen(halves.getValueAsFloat(index)));
            case DateMilliVector dates -> index -> Math.floorDiv(dates.get(index), MILLIS_A_DAY);
            case DecimalVector _, Decimal256Vector _, ExtensionTypeVector<?> _ ->
                index -> ((BigDecimal) vector.getObject(index)).unscaledValue().longValueExact();
            default -> index -> rawValue((BaseFixedWidthVector) vector, index);
        };
    }

    /** Limits on those bits that follow from their stored width, if there are any. */
    static @Nullable Bounds boundsOf(FieldVector vector) {
        if (vector.getField().getType() instanceof OddNumber) {
            return null;
        }
        int bits = vector instanceof BitVector ? Byte.SIZE : Byte.SIZE * ((BaseFixedWidthVector) vector).getTypeWidth();
        long least = vector.getField().getType() instanceof ArrowType.Int integer && !integer.getIsSigned()
                ? 0
                : -1L << (bits - 1);
        return bits < Long.SIZE ? new Bounds(least, least + (1L << bits) - 1, true) : null;
    }

    private static long rawValue(BaseFixedWidthVector vector, int index) {
        return vector.getTypeWidth() == 4
                ? vector.getDataBuffer().getInt(4L * index)
                : vector.getDataBuffer().getLong(8L * index);
    }

    private static boolean isEncoded(FieldVector vector) {
        return vector.getField().getDictionary() != null || vector instanceof RunEndEncodedVector;
    }

    /** Where an encoded vector keeps a value; null if it has none. */
    private static @Nullable Place decode(ArrowReader reader, FieldVector vector, int index) {
        if (vector instanceof RunEndEncodedVector runs) {
            return new Place(runs.getValuesVector(), runs.getPhysicalIndex(index));
        }
        if (vector.isNull(index)) {
            return null;
        }
        FieldVector values =
                reader.lookup(vector.getField().getDictionary().getId()).getVector();
        return new Place(values, (int)
                Objects.checkIndex(((BaseIntVector) vector).getValueAsLong(index), values.getValueCount()));
    }

    private static @Nullable Object toJava(ArrowReader reader, FieldVector vector, int index) {
        if (isEncoded(vector)) {
            Place place = decode(reader, vector, index);
            return place == null ? null : toJava(reader, place.vector, place.index);
        }
        if (vector.isNull(index)) {
            return null;
        }
        DataType type = declaredType(vector.getField().getType());

        return switch (vector.getField().getType()) {
            case ArrowType.Int integer -> {
                long value = ((BaseIntVector) vector).getValueAsLong(index);
                yield value < 0 && !integer.getIsSigned()
                        ? new BigInteger(Long.toUnsignedString(value))
                        : (Object) value;
            }
            case ArrowType.FloatingPoint number
            when number.getPrecision() == FloatingPointPrecision.HALF ->
                Float.float16ToFloat(vector.getDataBuffer().getShort(2L * index));
            case ArrowType.Date date ->
                LocalDate.ofEpochDay(Math.floorDiv(
                        rawValue((BaseFixedWidthVector) vector, index),
                        date.getUnit() == DateUnit.DAY ? 1 : MILLIS_A_DAY));
            case ArrowType.Time _, ArrowType.Timestamp _, ArrowType.Duration _ ->
                ValueText.of(requireNonNull(type), rawValue((BaseFixedWidthVector) vector, index), ZoneOffset.UTC);
            case ArrowType.Struct _ -> {
                List<FieldVector> children = vector.getChildrenFromFields();
                Map<String, @Nullable Object> struct = new LinkedHashMap<>();
                Iterator<String> names = ColumnNames.distinct(
                                children.stream().map(FieldVector::getName).toList(), children.size())
                        .iterator();
                children.forEach(child -> struct.put(names.next(), toJava(reader, child, index)));
                yield struct;
            }
            default ->
                switch (vector) {
                    case ListViewVector list -> {
                        int start = list.getElementStartIndex(index);
                        yield items(
                                reader,
                                vector,
                                start,
                                start + list.getSizeBuffer().getInt(4L * index));
                    }
                    case LargeListViewVector list -> {
                        long start = list.getOffsetBuffer().getLong(8L * index);
                        yield items(
                                reader,
                                vector,
                                start,
                                start + list.getSizeBuffer().getLong(8L * index));
                    }
                    case LargeListVector list ->
                        items(reader, vector, list.getElementStartIndex(index), list.getElementEndIndex(index));
                    case BaseListVector list ->
                        items(reader, vector, list.getElementStartIndex(index), list.getElementEndIndex(index));
                    case DenseUnionVector union ->
                        toJava(
                                reader,
                                (FieldVector) union.getVectorByType(union.getTypeId(index)),
                                union.getOffset(index));
                    case UnionVector union -> toJava(reader, (FieldVector) union.getVector(index), index);
                    default -> vector.getObject(index);
                };
        };
    }

    private static Object items(ArrowReader reader, FieldVector list, long from, long to) {
        FieldVector elements = list.getChildrenFromFields().getFirst();
        List<@Nullable Object> items = new ArrayList<>();
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (int at = Math.toIntExact(from); at < to; at++) {
            items.add(toJava(reader, elements, at));
            if (list instanceof MapVector) {
                entries.put(
                        toJava(reader, elements.getChildrenFromFields().get(0), at),
                        toJava(reader, elements.getChildrenFromFields().get(1), at));
            }
        }
        // A map whose keys repeat stays a list of pairs.
        return list instanceof MapVector && entries.size() == items.size() ? entries : items;
    }

    private static Unit unit(TimeUnit unit) {
        return Unit.values()[unit.ordinal()];
    }
}
