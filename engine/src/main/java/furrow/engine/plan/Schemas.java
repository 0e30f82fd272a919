package furrow.engine.plan;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Tables without rows. */
public final class Schemas {
    private Schemas() {}

    /** With the names, the types and the key of another. */
    public static Table of(Table table) {
        List<DataType> types = new ArrayList<>(table.width());
        table.columns().forEach(column -> types.add(column.type()));
        return of(table.names(), types).keyedBy(table.key());
    }

    public static Table of(List<String> names, List<DataType> types) {
        // Equal types may differ in the style of their amounts.
        IdentityHashMap<DataType, Column> empty = new IdentityHashMap<>();
        List<Column> columns = new ArrayList<>(types.size());
        for (DataType type : types) {
            columns.add(empty.computeIfAbsent(
                    type, _ -> ConstantColumn.missing(type).repeated(0)));
        }
        return new Table(names, columns);
    }
}
