package furrow.app.grid;

import furrow.app.text.Figures;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;

/**
 * The geometry of a grid: which cells are in view, and where. The vertical position is a row and a pixel offset into
 * it, so every row of the longest table can be reached exactly. Places are pixels from the grid's top left corner.
 */
final class Viewport {
    private static final double MOST_FROZEN_SHARE = 0.7;

    private ColumnLayout columns = new ColumnLayout(List.of(), Arrangement.NONE);
    private boolean sketched;
    private long rows;
    private int gutterCells = 3;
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
        gutterCells = Math.max(gutterCells, Figures.count(rows).length());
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

    /** Makes room in the headers for a sketch of each column, or takes it away. */
    void setSketched(boolean shown) {
        sketched = shown;
    }

    /** Headers in levels are tall enough without sketches. */
    boolean isSketched() {
        return sketched && columns.levels() == 0;
    }

    /** Where the bands of a report end, and the name begins. */
    double titleTop() {
        return columns.levels() * rowHeight;
    }

    /** Where the name and the type end, and the sketch begins. */
    double titleHeight() {
        return titleTop() + Math.round(rowHeight * 1.6);
    }

    /** The button that flattens a nested column. */
    Rectangle2D flatteningBox(int column) {
        double top = titleTop() + Math.round(rowHeight * 0.9);
        return new Rectangle2D(
                filterBox(column).getMinX(),
                top,
                Math.rint(Math.min(Flattening.WIDTH, columns.width(column)) * characterWidth + 10),
                titleHeight() - top - 1);
    }

    /** Where the filter boxes begin. */
    double filterTop() {
        return titleHeight() + (isSketched() ? Math.round(rowHeight * 0.9) : 0);
    }

    double headerHeight() {
        return filterTop() + rowHeight + 2;
    }

    /** A column's filter box. A square at its right end opens the list of values. */
    Rectangle2D filterBox(int column) {
        return new Rectangle2D(x(column) + 3, filterTop() + 1, end(column) - x(column) - 7, rowHeight - 3);
    }

    /** How many columns stay in place: the frozen ones, as far as they leave room for the others. */
    int frozen() {
        double room = bodyWidth() * MOST_FROZEN_SHARE / characterWidth;
        return columns.start(columns.frozen()) <= room ? columns.frozen() : columns.columnAt(room);
    }

    /** Where the columns that scroll come into view. */
    double frozenEdge() {
        return Math.round(gutterWidth() + columns.start(frozen()) * characterWidth);
    }

    /** The width of the row numbers. It never shrinks, so that a filter moves no column. */
    double gutterWidth() {
        return Math.ceil((gutterCells + 2) * characterWidth);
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
        if (column >= frozen()) {
            double endInView = columns.start(column + 1) * characterWidth - bodyWidth();
            double startInView = (columns.start(column) - columns.start(frozen())) * characterWidth;
            scrollToLeft(Math.min(startInView, Math.max(left, endInView)));
        }
    }

    double x(int column) {
        return edge(column, column);
    }

    /** A column's right edge. */
    double end(int column) {
        return edge(column + 1, column);
    }

    private double edge(int boundary, int column) {
        return Math.round(gutterWidth() + columns.start(boundary) * characterWidth - (column < frozen() ? 0 : left));
    }

    double y(long row) {
        return headerHeight() + (row - topRow) * rowHeight - Math.round(rowOffset);
    }

    /** The line on which a row's text is centred. */
    double middle(long row) {
        return y(row) + Math.round(rowHeight / 2);
    }

    /** The column at a place, or the nearest one. */
    int columnAt(double x) {
        return columns.columnAt((x - gutterWidth() + (frozen() > 0 && x < frozenEdge() ? 0 : left)) / characterWidth);
    }

    /** The row at a place, or the nearest one. */
    long rowAt(double y) {
        long row = topRow + (long) Math.floor((y - headerHeight() + rowOffset) / rowHeight);
        return Math.clamp(row, 0, Math.max(0, rows - 1));
    }

    /** The columns in view, frozen ones first, and so many more on either side. */
    IntStream columnsInView(int margin) {
        CellRange range = visible();
        return IntStream.concat(
                IntStream.range(0, frozen()),
                IntStream.range(
                        Math.max(frozen(), range.firstColumn() - margin),
                        Math.min(columns.count(), range.endColumn() + margin)));
    }

    /** The rows in view, and the columns in view that scroll. */
    CellRange visible() {
        return new CellRange(
                topRow,
                Math.min(rows, Math.max(topRow, rowAt(height)) + 1),
                columnAt(frozenEdge()),
                Math.min(columns.count(), columnAt(Math.max(width, frozenEdge())) + 1));
    }
}
