package furrow.engine.column;

import furrow.engine.api.Api;
import furrow.engine.time.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the values of a nested column hold, at one place in them. Each part is null if no value there is of that sort.
 *
 * @param plain the type of the values that are neither objects nor lists
 * @param fields of the objects, in their order
 * @param entries the values of objects whose keys are data and not names, as in a map
 * @param items of the lists
 */
@Api
public record Shape(
        @Nullable DataType plain,
        @Nullable Map<String, Shape> fields,
        @Nullable Shape entries,
        @Nullable Shape items) {
    /** Of a place that has no value at all. */
    public static final Shape EMPTY = new Shape(null, null, null, null);

    /** Of values that are only ever given as their text. */
    public static final Shape TEXT = of(DataType.TEXT);

    public static Shape of(DataType type) {
        return type.shape() != null ? type.shape() : new Shape(type, null, null, null);
    }

    public static Shape object(Map<String, Shape> fields) {
        return new Shape(null, fields, null, null);
    }

    public static Shape map(Shape entries) {
        return new Shape(null, null, entries, null);
    }

    public static Shape list(Shape items) {
        return new Shape(null, null, null, items);
    }

    public boolean isNested() {
        return fields != null || entries != null || items != null;
    }

    /** Whether there are objects with named fields. */
    public boolean hasFields() {
        return fields != null && !fields.isEmpty();
    }

    /** The type of a column of these values. */
    public DataType type() {
        return isNested()
                ? new DataType(DataType.Kind.TEXT, Unit.SECONDS, 0, null, this)
                : Objects.requireNonNullElse(plain, DataType.LOGICAL);
    }

    /** What lies under a key, or in a list at a position that is written in digits; null if nothing can. */
    public @Nullable Shape under(String key) {
        Shape field = fields == null ? null : fields.get(key);
        return field != null ? field : items != null && positionIn(key) > 0 ? items : entries;
    }

    public @Nullable Shape under(List<String> keys) {
        Shape shape = this;
        for (String key : keys) {
            shape = shape == null ? null : shape.under(key);
        }
        return shape;
    }

    /** The position in a list, from 1, that a key stands for; else 0. */
    public static int positionIn(String key) {
        boolean digits = !key.isEmpty() && key.length() < 10 && key.chars().allMatch(c -> c >= '0' && c <= '9');
        return digits ? Integer.parseInt(key) : 0;
    }

    /** The keys that a name such as {@code address.city} joins with points, or null. A key may have points of its own. */
    public @Nullable List<String> keysIn(String name) {
        if (fields != null && fields.containsKey(name)) {
            return List.of(name);
        }
        for (int point = name.indexOf('.'); point >= 0; point = name.indexOf('.', point + 1)) {
            Shape inner = under(name.substring(0, point));
            List<String> rest = inner == null ? null : inner.keysIn(name.substring(point + 1));
            if (rest != null) {
                return joined(List.of(name.substring(0, point)), rest);
            }
        }
        return under(name) == null ? null : List.of(name);
    }

    /** The keys of each named field at any depth, after those that lead here. An object comes before its own fields. */
    public Stream<List<String>> paths(List<String> above) {
        return fields == null
                ? Stream.empty()
                : fields.entrySet().stream().flatMap(field -> {
                    List<String> path = joined(above, List.of(field.getKey()));
                    return Stream.concat(Stream.of(path), field.getValue().paths(path));
                });
    }

    /** The shape of the values of both, given the type that holds those of two plain types. */
    public Shape unitedWith(Shape other, BinaryOperator<DataType> wider) {
        BinaryOperator<Shape> both = (left, right) -> left.unitedWith(right, wider);
        return new Shape(
                either(plain, other.plain, wider),
                either(fields, other.fields, (left, right) -> {
                    Map<String, Shape> all = new LinkedHashMap<>(left);
                    right.forEach((key, field) -> all.merge(key, field, both));
                    return all;
                }),
                either(entries, other.entries, both),
                either(items, other.items, both));
    }

    private static <T> @Nullable T either(@Nullable T left, @Nullable T right, BinaryOperator<T> both) {
        return left == null ? right : right == null ? left : both.apply(left, right);
    }

    private static List<String> joined(List<String> first, List<String> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }
}
