package furrow.engine.io.arrow;

import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import furrow.engine.io.ColumnNames;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The shapes that Arrow's nested types declare. */
final class ArrowShapes {
    private ArrowShapes() {}

    /** Null for a flat column. */
    static @Nullable Shape nested(Field field) {
        Shape shape = of(field);
        return shape.isNested() ? shape : null;
    }

    private static Shape of(Field field) {
        List<Field> children = field.getChildren();
        return switch (field.getType()) {
            case ArrowType.Struct _ -> {
                Iterator<String> names = ColumnNames.distinct(
                                children.stream()
                                        .map(child -> Objects.requireNonNullElse(child.getName(), ""))
                                        .toList(),
                                children.size())
                        .iterator();
                Map<String, Shape> fields = new LinkedHashMap<>();
                children.forEach(child -> fields.put(names.next(), of(child)));
                yield Shape.object(fields);
            }
            case ArrowType.Map _ ->
                Shape.map(of(children.getFirst().getChildren().getLast()));
            case ArrowType.List _,
                    ArrowType.LargeList _,
                    ArrowType.FixedSizeList _,
                    ArrowType.ListView _,
                    ArrowType.LargeListView _ -> Shape.list(of(children.getFirst()));
            case ArrowType.RunEndEncoded _ -> of(children.getLast());
            case ArrowType.Null _ -> Shape.EMPTY;
            case ArrowType.Bool _ -> Shape.of(DataType.LOGICAL);
            case ArrowType.Decimal decimal ->
                Shape.of(DataType.decimal(Math.clamp(decimal.getScale(), 0, DataType.MOST_PLACES)));
            default -> Shape.of(Objects.requireNonNullElse(ArrowValues.declaredType(field.getType()), DataType.TEXT));
        };
    }

    /** Whether all values are sure to fit the declared types. Else only reading them tells. */
    static boolean isCertain(Field field) {
        return switch (field.getType()) {
            case ArrowType.Int number ->
                number.getBitWidth() < Long.SIZE || (number.getIsSigned() && number.getBitWidth() == Long.SIZE);
            case ArrowType.Decimal decimal -> decimal.getPrecision() <= DataType.MOST_PLACES && decimal.getScale() >= 0;
            default -> field.getChildren().stream().allMatch(ArrowShapes::isCertain);
        };
    }
}
