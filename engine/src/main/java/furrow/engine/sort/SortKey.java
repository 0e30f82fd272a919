package furrow.engine.sort;

import furrow.engine.column.Column;
import java.util.List;

/**
 * A column to sort by.
 *
 * @param nanGreatest whether NaN is the greatest number, as in SQL; else it sorts between the missing values and the others
 */
public record SortKey(Column column, boolean descending, boolean missingLast, boolean nanGreatest) {
    public SortKey(Column column, boolean descending, boolean missingLast) {
        this(column, descending, missingLast, false);
    }

    /** Whether NaN comes before the numbers. */
    public boolean nanFirst() {
        return nanGreatest ? descending : !missingLast;
    }

    /** The order of keys and indices. */
    public static List<SortKey> ascending(List<Column> columns) {
        return columns.stream().map(column -> new SortKey(column, false, false)).toList();
    }
}
