package furrow.app.tables;

import furrow.app.grid.Arrangement;

/**
 * All that the user has made of a table by clicking, as plain values that can be stored.
 *
 * @param columns the layout of the table's own columns
 * @param groupColumns the layout of a pivot's answer
 * @param charting whether the tab shows the chart in place of the grid
 */
public record ViewState(RowQuery rows, Arrangement columns, Arrangement groupColumns, boolean charting) {
    public static final ViewState NONE = new ViewState(RowQuery.NONE, Arrangement.NONE, Arrangement.NONE, false);
}
