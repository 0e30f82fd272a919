package furrow.engine.io.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shapes that Parquet's nested types declare. */
final class ParquetShapes {

    private ParquetShapes() {}

    static Shape of(SchemaNode node) {
        return node.repetitionType() == RepetitionType.REPEATED ? Shape.list(ofOne(node)) : ofOne(node);
    }

    private static Shape ofOne(@Nullable SchemaNode node) {
        return switch (node) {
            case null -> Shape.TEXT;
            case SchemaNode.PrimitiveNode leaf -> Shape.of(leafType(leaf));
            case SchemaNode.GroupNode group when group.isVariant() -> Shape.map(Shape.TEXT);
            case SchemaNode.GroupNode group when group.isList() -> Shape.list(ofOne(group.getListElement()));
            case SchemaNode.GroupNode group when group.isMap() -> Shape.map(ofOne(group.getMapValue()));
            case SchemaNode.GroupNode group -> {
                Map<String, Shape> fields = new LinkedHashMap<>();
                group.children().forEach(child -> fields.put(child.name(), of(child)));
                yield Shape.object(fields);
            }
        };
    }

    private static DataType leafType(SchemaNode.PrimitiveNode leaf) {
        DataType plain = ParquetTypes.plainType(leaf);
        return plain != null
                ? plain
                : leaf.logicalType() instanceof LogicalType.DecimalType decimal
                        ? DataType.decimal(Math.clamp(decimal.scale(), 0, DataType.MOST_PLACES))
                        : ParquetField.otherType(leaf);
    }

    /** Whether all values are sure to fit the declared types. Else only reading them tells. */
    static boolean isCertain(SchemaNode node) {
        return switch (node) {
            case SchemaNode.GroupNode group -> group.children().stream().allMatch(ParquetShapes::isCertain);
            case SchemaNode.PrimitiveNode leaf ->
                switch (leaf.logicalType()) {
                    case null -> leaf.type() != PhysicalType.INT96;
                    case LogicalType.IntType number -> number.isSigned() || number.bitWidth() < Long.SIZE;
                    case LogicalType.DecimalType decimal ->
                        decimal.precision() <= DataType.MOST_PLACES && decimal.scale() >= 0;
                    default -> true;
                };
        };
    }
}
