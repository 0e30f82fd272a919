package furrow.engine.io.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.row.PqInterval;
import dev.hardwood.row.PqList;
import dev.hardwood.row.PqMap;
import dev.hardwood.row.PqStruct;
import dev.hardwood.row.PqVariant;
import dev.hardwood.row.PqVariantObject;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What Parquet's types and values are to Furrow. */
final class ParquetTypes {
    private ParquetTypes() {}

    /** The type of a column whose stored values can be taken as they are; null for the others. */
    static @Nullable DataType plainType(SchemaNode.PrimitiveNode leaf) {
        PhysicalType physical = leaf.type();
        boolean integer = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        return switch (leaf.logicalType()) {
            case null ->
                switch (physical) {
                    case BOOLEAN -> DataType.LOGICAL;
                    case INT32, INT64 -> DataType.INTEGER;
                    case FLOAT, DOUBLE -> DataType.DOUBLE;
                    case BYTE_ARRAY -> DataType.TEXT;
                    case INT96, FIXED_LEN_BYTE_ARRAY -> null;
                };
            case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
                physical == PhysicalType.BYTE_ARRAY ? DataType.TEXT : null;
            case LogicalType.IntType type when integer && (type.isSigned() || type.bitWidth() < 32) -> DataType.INTEGER;
            case LogicalType.DateType _ when integer -> DataType.DATE;
            case LogicalType.DecimalType type
            when integer && type.scale() >= 0 && type.scale() <= DataType.MOST_PLACES -> DataType.decimal(type.scale());
            case LogicalType.TimeType type when integer -> new DataType(Kind.TIME, unit(type.unit()));
            case LogicalType.TimestampType type
            when integer -> new DataType(type.isAdjustedToUTC() ? Kind.INSTANT : Kind.CLOCK, unit(type.unit()));
            default -> null;
        };
    }

    /** A value as plain Java objects, with lists and maps for nested ones. */
    static @Nullable Object toJava(@Nullable Object value, @Nullable SchemaNode node) {
        SchemaNode.GroupNode group = node instanceof SchemaNode.GroupNode nested ? nested : null;
        boolean unsigned = node instanceof SchemaNode.PrimitiveNode leaf
                && leaf.logicalType() instanceof LogicalType.IntType type
                && !type.isSigned();
        return switch (value) {
            case null -> null;
            case Integer number when unsigned -> Integer.toUnsignedLong(number);
            case Long number when unsigned -> new BigInteger(Long.toUnsignedString(number));
            case PqList list ->
                listOf(
                        list.size(),
                        index -> toJava(
                                list.get(index), group != null && group.isList() ? group.getListElement() : node));
            case PqMap map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                map.getEntries()
                        .forEach(entry -> entries.put(
                                toJava(entry.getKey(), group == null ? null : group.getMapKey()),
                                entry.isValueNull()
                                        ? null
                                        : toJava(entry.getValue(), group == null ? null : group.getMapValue())));
                yield entries;
            }
            case PqStruct struct ->
                mapOf(
                        struct.getFieldCount(),
                        struct::getFieldName,
                        index -> struct.isNull(index)
                                ? null
                                : toJava(
                                        struct.getValue(index),
                                        group != null && group.children().size() == struct.getFieldCount()
                                                ? group.children().get(index)
                                                : null));
            case PqInterval interval ->
                "P" + interval.months() + "M" + interval.days() + "DT" + BigDecimal.valueOf(interval.milliseconds(), 3)
                        + "S";
            case PqVariant variant -> toJava(variant);
            default -> value;
        };
    }

    private static @Nullable Object toJava(PqVariant variant) {
        return switch (variant.type()) {
            case NULL -> null;
            case BOOLEAN_TRUE, BOOLEAN_FALSE -> variant.asBoolean();
            case INT8, INT16, INT32, INT64 -> variant.asLong();
            case DOUBLE -> variant.asDouble();
            case FLOAT -> variant.asFloat();
            case DECIMAL4, DECIMAL8, DECIMAL16 -> variant.asDecimal();
            case DATE -> variant.asDate();
            case TIME_NTZ -> variant.asTime();
            case TIMESTAMP, TIMESTAMP_NANOS -> variant.asTimestamp();
            case TIMESTAMP_NTZ, TIMESTAMP_NTZ_NANOS -> variant.asLocalTimestamp();
            case BINARY -> variant.asBinary();
            case STRING -> variant.asString();
            case UUID -> variant.asUuid();
            case ARRAY ->
                listOf(
                        variant.asArray().size(),
                        index -> toJava(variant.asArray().get(index)));
            case OBJECT -> {
                PqVariantObject object = variant.asObject();
                yield mapOf(
                        object.getFieldCount(),
                        object::getFieldName,
                        index -> toJava(object.getVariant(object.getFieldName(index)), null));
            }
        };
    }

    private static List<@Nullable Object> listOf(int size, IntFunction<@Nullable Object> item) {
        List<@Nullable Object> list = new ArrayList<>();
        IntStream.range(0, size).forEach(index -> list.add(item.apply(index)));
        return list;
    }

    private static Map<String, @Nullable Object> mapOf(
            int size, IntFunction<String> name, IntFunction<@Nullable Object> item) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        IntStream.range(0, size).forEach(index -> map.put(name.apply(index), item.apply(index)));
        return map;
    }

    private static Unit unit(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> Unit.MILLISECONDS;
            case MICROS -> Unit.MICROSECONDS;
            case NANOS -> Unit.NANOSECONDS;
        };
    }
}
