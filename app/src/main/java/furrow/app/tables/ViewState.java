package furrow.app.tables;

import furrow.app.grid.Arrangement;
import java.util.List;

/**
 * All that the user has made of a table by clicking, as plain values that can be stored.
 *
 * @param columns the layout of the table's own columns
 * @param groupColumns the layout of a pivot's answer
 * @param pivots those that have names
 * @param charting whether the tab shows the chart in place of the grid
 * @param details none, or the one table that is shown under this one
 */
public record ViewState(
        RowQuery rows,
        Arrangement columns,
        Arrangement groupColumns,
        List<NamedPivot> pivots,
        boolean charting,
        List<Detail> details) {
    public static final ViewState NONE =
            new ViewState(RowQuery.NONE, Arrangement.NONE, Arrangement.NONE, List.of(), false, List.of());

    /** A table that keeps the rows whose key is what the selected rows have in a column. */
    public record Detail(String table, String key, String column) {}

    /** A pivot with its filters and its sort, and the layout of its answer. */
    public record NamedPivot(RowQuery rows, Arrangement columns) {}
}
