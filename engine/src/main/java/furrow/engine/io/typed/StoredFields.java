package furrow.engine.io.typed;

import furrow.engine.column.Column;
import furrow.engine.column.NestedColumn;
import furrow.engine.column.Shape;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of nested columns that an import stores. In the cache file they are further columns, each named by its
 * keys behind a mark.
 */
public final class StoredFields {
    private static final String BETWEEN = "\0";
    private static final String MARK = "\0field of\0";

    private StoredFields() {}

    /** Null if the keys could not be told from the name. */
    static @Nullable String nameFor(int column, List<String> keys) {
        return keys.stream().anyMatch(key -> key.contains(BETWEEN))
                ? null
                : MARK + column + BETWEEN + String.join(BETWEEN, keys);
    }

    /** Columns turn up in any order. This puts the final position of a field's column into its name. */
    static String placed(String name, List<Field> columns) {
        int end = name.indexOf(BETWEEN, MARK.length());
        int index = Integer.parseInt(name, MARK.length(), end, 10);
        return MARK
                + columns.stream().takeWhile(column -> column.index != index).count()
                + name.substring(end);
    }

    /** The table of a cache file, with each stored field put into its column. */
    public static Table folded(Table table) {
        int width = table.width();
        Map<Integer, Map<List<String>, Column>> stored = new HashMap<>();
        for (; width > 0 && table.names().get(width - 1).startsWith(MARK); width--) {
            List<String> parts = List.of(
                    table.names().get(width - 1).substring(MARK.length()).split(BETWEEN, -1));
            stored.computeIfAbsent(Integer.valueOf(parts.getFirst()), _ -> new HashMap<>())
                    .put(parts.subList(1, parts.size()), table.column(width - 1));
        }
        if (stored.isEmpty()) {
            return table;
        }
        List<Column> columns = new ArrayList<>(table.columns().subList(0, width));
        stored.forEach((position, fields) -> {
            Shape shape = Shape.of(columns.get(position).type());
            fields.entrySet().removeIf(field -> !isWhole(shape, field.getKey(), field.getValue()));
            columns.set(position, new NestedColumn(columns.get(position), fields));
        });
        return new Table(table.names().subList(0, width), columns);
    }

    /** Only plain values are stored, and only those that are reached by keys which are names. */
    private static boolean isWhole(Shape shape, List<String> keys, Column stored) {
        if (keys.isEmpty()) {
            return !shape.isNested() && shape.type().equals(stored.type());
        }
        Shape field = shape.fields() == null ? null : shape.fields().get(keys.getFirst());
        boolean mayBeItem = shape.items() != null && Shape.positionIn(keys.getFirst()) > 0;
        return field != null && !mayBeItem && isWhole(field, keys.subList(1, keys.size()), stored);
    }
}
