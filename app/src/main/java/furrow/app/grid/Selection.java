package furrow.app.grid;

/** The selected cells: the rectangle between where the selection began and the cell that has the focus. */
public record Selection(long anchorRow, int anchorColumn, long row, int column) {
    static Selection of(long row, int column) {
        return new Selection(row, column, row, column);
    }

    Selection extendedTo(long newRow, int newColumn) {
        return new Selection(anchorRow, anchorColumn, newRow, newColumn);
    }

    /** The nearest selection inside a table of this size. */
    Selection within(long rows, int columns) {
        long lastRow = Math.max(0, rows - 1);
        int lastColumn = Math.max(0, columns - 1);
        return new Selection(
                Math.clamp(anchorRow, 0, lastRow),
                Math.clamp(anchorColumn, 0, lastColumn),
                Math.clamp(row, 0, lastRow),
                Math.clamp(column, 0, lastColumn));
    }

    public CellRange range() {
        return new CellRange(
                Math.min(anchorRow, row),
                Math.max(anchorRow, row) + 1,
                Math.min(anchorColumn, column),
                Math.max(anchorColumn, column) + 1);
    }
}
