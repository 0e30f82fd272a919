package furrow.app.grid;

import furrow.app.text.Figures;
import java.util.List;

/**
 * The geometry of a grid: which cells are in view, and where. The vertical position is a row and a pixel offset into
 * it, so every row of the longest table can be reached exactly. Places are pixels from the grid's top left corner.
 */
final class Viewport {
    private ColumnLayout columns = new ColumnLayout(List.of());
    private long rows;
    private double width;
    private double height;
    private double characterWidth = 8;
    private double rowHeight = 24;
    private long topRow;
    private double rowOffset;
    private double left;

    void show(ColumnLayout layout, long rowCount) {
        columns = layout;
        rows = rowCount;
        scrollBy(0, 0);
    }

    void resize(double newWidth, double newHeight) {
        width = newWidth;
        height = newHeight;
        scrollBy(0, 0);
    }

    void setFont(double newCharacterWidth, double newRowHeight) {
        characterWidth = newCharacterWidth;
        rowHeight = newRowHeight;
    }

    ColumnLayout columns() {
        return columns;
    }

    long rows() {
        return rows;
    }

    double characterWidth() {
        return characterWidth;
    }

    double rowHeight() {
        return rowHeight;
    }

    double headerHeight() {
        return Math.round(rowHeight * 1.8);
    }

    /** The width of the row numbers. */
    double gutterWidth() {
        return Math.ceil((Math.max(3, Figures.count(rows).length()) + 2) * characterWidth);
    }

    double bodyWidth() {
        return Math.max(0, width - gutterWidth());
    }

    double bodyHeight() {
        return Math.max(0, height - headerHeight());
    }

    /** How many rows fit whole; at least one. */
    int pageRows() {
        return Math.max(1, (int) (bodyHeight() / rowHeight));
    }

    long topRow() {
        return topRow;
    }

    long lastTopRow() {
        return Math.max(0, rows - pageRows());
    }

    double left() {
        return left;
    }

    double lastLeft() {
        return Math.max(0, wholeWidth() - width);
    }

    /** The width that the row numbers and all columns take, with room to grip the last one's edge. */
    double wholeWidth() {
        return gutterWidth() + (columns.start(columns.count()) + 1) * characterWidth;
    }

    void scrollToRow(long row) {
        topRow = Math.clamp(row, 0, lastTopRow());
        rowOffset = 0;
    }

    void scrollToLeft(double pixels) {
        left = Math.clamp(pixels, 0, lastLeft());
    }

    void scrollBy(double right, double down) {
        scrollToLeft(left + right);
        double offset = rowOffset + down;
        long wholeRows = (long) Math.floor(offset / rowHeight);
        long row = topRow + wholeRows;
        scrollToRow(row);
        if (row >= 0 && row < lastTopRow()) {
            rowOffset = offset - wholeRows * rowHeight;
        }
    }

    /** Scrolls as little as it takes to show a row whole. */
    void revealRow(long row) {
        if (row <= topRow) {
            scrollToRow(row);
        } else if (y(row + 1) > height) {
            scrollToRow(row - pageRows() + 1);
        }
    }

    void revealColumn(int column) {
        double endInView = columns.start(column + 1) * characterWidth - bodyWidth();
        scrollToLeft(Math.min(columns.start(column) * characterWidth, Math.max(left, endInView)));
    }

    double x(int column) {
        return Math.round(gutterWidth() + columns.start(column) * characterWidth - left);
    }

    double y(long row) {
        return headerHeight() + (row - topRow) * rowHeight - Math.round(rowOffset);
    }

    /** The column at a place, or the nearest one. */
    int columnAt(double x) {
        return columns.columnAt((x - gutterWidth() + left) / characterWidth);
    }

    /** The row at a place, or the nearest one. */
    long rowAt(double y) {
        long row = topRow + (long) Math.floor((y - headerHeight() + rowOffset) / rowHeight);
        return Math.clamp(row, 0, Math.max(0, rows - 1));
    }

    CellRange visible() {
        return new CellRange(
                topRow,
                Math.min(rows, Math.max(topRow, rowAt(height)) + 1),
                columnAt(gutterWidth()),
                Math.min(columns.count(), columnAt(Math.max(width, gutterWidth())) + 1));
    }
}
