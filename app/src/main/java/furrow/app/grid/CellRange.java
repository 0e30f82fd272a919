package furrow.app.grid;

/** A rectangle of cells. The ends are exclusive. */
public record CellRange(long firstRow, long endRow, int firstColumn, int endColumn) {
    public long rows() {
        return endRow - firstRow;
    }

    public int columns() {
        return endColumn - firstColumn;
    }

    boolean isEmpty() {
        return rows() <= 0 || columns() <= 0;
    }

    boolean hasRow(long row) {
        return row >= firstRow && row < endRow;
    }

    boolean hasColumn(int column) {
        return column >= firstColumn && column < endColumn;
    }
}
