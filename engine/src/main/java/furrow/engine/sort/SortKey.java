package furrow.engine.sort;

import furrow.engine.column.Column;
import java.util.List;

/** A column to sort by. NaN sorts between the missing values and the others. */
public record SortKey(Column column, boolean descending, boolean missingLast) {
    /** The order of keys and indices. */
    public static List<SortKey> ascending(List<Column> columns) {
        return columns.stream().map(column -> new SortKey(column, false, false)).toList();
    }
}
