package furrow.app.grid;

import furrow.app.grid.GridCanvas.Face;
import furrow.app.grid.GridCanvas.Ink;
import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Draws one frame of a grid: cells first, then the row numbers and the headers over them, so nothing is clipped. */
final class GridRenderer {
    private final GridModel model;
    private final GridCanvas canvas;
    private final GraphicsContext graphics;
    private final Viewport viewport;
    private final ColumnLayout columns;
    private final CellRange visible;
    private final CellRange selected;
    private final double inset;
    private final double right;
    private final double bottom;

    GridRenderer(GridModel model, GridCanvas canvas) {
        this.model = model;
        this.canvas = canvas;
        graphics = canvas.getGraphicsContext2D();
        viewport = model.viewport();
        columns = viewport.columns();
        visible = viewport.visible();
        selected = visible.isEmpty() ? visible : model.selection().range();
        inset = Math.round(viewport.characterWidth() * ColumnLayout.PADDING / 2);
        right = Math.min(canvas.getWidth(), viewport.x(columns.count()));
        bottom = viewport.y(visible.endRow());
    }

    void draw() {
        // Clearing the whole canvas also drops drawing commands that have not been rendered yet.
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        fill(Ink.BACKGROUND, 0, 0, canvas.getWidth(), canvas.getHeight());
        if (columns.count() == 0) {
            return;
        }
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setFont(canvas.font(Face.CELL));
        drawRuling();
        for (int column = visible.firstColumn(); column < visible.endColumn(); column++) {
            drawCells(column);
        }
        drawFocus();
        drawRowNumbers();
        drawHeaders();
    }

    private void drawRuling() {
        for (long row = visible.firstRow() | 1; row < visible.endRow(); row += 2) {
            fill(Ink.STRIPE, 0, viewport.y(row), right, viewport.y(row + 1));
        }
        fill(
                Ink.SELECTION,
                viewport.x(selected.firstColumn()),
                viewport.y(selected.firstRow()),
                viewport.x(selected.endColumn()),
                viewport.y(selected.endRow()));
        for (int column = visible.firstColumn(); column < visible.endColumn(); column++) {
            fill(Ink.LINE, viewport.x(column + 1) - 1, 0, viewport.x(column + 1), bottom);
        }
        fill(Ink.LINE, 0, bottom - 1, right, bottom);
    }

    private void drawCells(int column) {
        CellFormat format = columns.format(column);
        Ink ink = format.isNumeric() ? Ink.NUMBER : format.type().isText() ? Ink.TEXT : Ink.TIME;
        double x = align(column);
        double room = columns.width(column) * viewport.characterWidth() + inset / 2;
        for (long row = visible.firstRow(); row < visible.endRow(); row++) {
            Pages.Page page = model.page(row, column);
            if (page != null) {
                String exact = page.cell(row);
                String text = format.fit(exact, columns.width(column));
                graphics.setFill(canvas.paint(exact == null ? Ink.MISSING : ink));
                graphics.fillText(format.isNumeric() ? markIfHidden(text, x) : text, x, middle(row), room);
            }
        }
    }

    /** A number that runs past an edge of the view would look like another number, so the cut is marked. */
    private String markIfHidden(String number, double end) {
        double character = viewport.characterWidth();
        int length = number.length();
        int hiddenLeft = (int) Math.ceil((viewport.gutterWidth() - end) / character + length);
        int hiddenRight = (int) Math.ceil((end - canvas.getWidth()) / character);
        if (hiddenLeft > 0) {
            return hiddenLeft < length ? Visible.ELLIPSIS + number.substring(hiddenLeft + 1) : "";
        }
        if (hiddenRight > 0 && hiddenRight > length - number.stripTrailing().length()) {
            return hiddenRight < length
                    ? number.substring(0, length - hiddenRight - 1) + Visible.ELLIPSIS + " ".repeat(hiddenRight)
                    : "";
        }
        return number;
    }

    private void drawFocus() {
        Selection selection = model.selection();
        if (visible.hasRow(selection.row()) && visible.hasColumn(selection.column())) {
            double x = viewport.x(selection.column());
            double y = viewport.y(selection.row());
            double xEnd = viewport.x(selection.column() + 1);
            double yEnd = y + viewport.rowHeight();
            fill(Ink.ACCENT, x, y, xEnd, y + 1);
            fill(Ink.ACCENT, x, yEnd - 1, xEnd, yEnd);
            fill(Ink.ACCENT, x, y, x + 1, yEnd);
            fill(Ink.ACCENT, xEnd - 1, y, xEnd, yEnd);
        }
    }

    private void drawRowNumbers() {
        double width = viewport.gutterWidth();
        fill(Ink.HEADER, 0, 0, width, bottom);
        fill(Ink.HEADER_LINE, width - 1, 0, width, bottom);
        graphics.setTextAlign(TextAlignment.RIGHT);
        for (long row = visible.firstRow(); row < visible.endRow(); row++) {
            graphics.setFill(canvas.paint(selected.hasRow(row) ? Ink.ACCENT : Ink.MUTED));
            graphics.fillText(Figures.count(row + 1), Math.rint(width - viewport.characterWidth()), middle(row));
        }
    }

    private void drawHeaders() {
        double height = viewport.headerHeight();
        fill(Ink.HEADER, 0, 0, canvas.getWidth(), height);
        for (int column = visible.firstColumn(); column < visible.endColumn(); column++) {
            drawHeader(column, height);
        }
        fill(Ink.HEADER, 0, 0, viewport.gutterWidth(), height);
        fill(Ink.HEADER_LINE, viewport.gutterWidth() - 1, 0, viewport.gutterWidth(), height);
        fill(Ink.HEADER_LINE, 0, height - 1, canvas.getWidth(), height);
    }

    private void drawHeader(int column, double height) {
        double x = align(column);
        double end = viewport.x(column + 1);
        double room = columns.width(column) * viewport.characterWidth() + inset / 2;
        double typeLine = Math.round(height * 0.72);
        graphics.setFont(canvas.font(Face.NAME));
        graphics.setFill(canvas.paint(selected.hasColumn(column) ? Ink.ACCENT : Ink.HEADER_TEXT));
        graphics.fillText(Visible.cut(columns.name(column), columns.width(column)), x, Math.rint(height * 0.33), room);
        graphics.setFont(canvas.font(Face.TYPE));
        graphics.setFill(canvas.paint(Ink.MUTED));
        String type = columns.format(column).type().toString();
        graphics.fillText(Visible.cut(type, columns.width(column) * 4 / 3), x, typeLine, room);
        fill(Ink.HEADER_LINE, end - 1, 0, end, height);
        SortOrder order = model.order();
        if (order != null && order.column() == column) {
            double middle = columns.format(column).isNumeric() ? viewport.x(column) + inset : end - inset;
            double point = order.descending() ? 3 : -3;
            graphics.setFill(canvas.paint(Ink.ACCENT));
            graphics.fillPolygon(
                    new double[] {middle - 4, middle + 4, middle},
                    new double[] {typeLine - point, typeLine - point, typeLine + point},
                    3);
        }
    }

    /** Sets the alignment of a column's text, and gives the place that it is aligned to. */
    private double align(int column) {
        boolean numeric = columns.format(column).isNumeric();
        graphics.setTextAlign(numeric ? TextAlignment.RIGHT : TextAlignment.LEFT);
        return numeric ? viewport.x(column + 1) - inset : viewport.x(column) + inset;
    }

    private double middle(long row) {
        return viewport.y(row) + Math.round(viewport.rowHeight() / 2);
    }

    /** Fills the part of a rectangle that is on the canvas: a selection can be billions of pixels tall. */
    private void fill(Ink ink, double left, double top, double rightEdge, double bottomEdge) {
        double x = Math.max(0, left);
        double y = Math.max(0, top);
        double width = Math.min(canvas.getWidth(), rightEdge) - x;
        double height = Math.min(canvas.getHeight(), bottomEdge) - y;
        if (width > 0 && height > 0) {
            graphics.setFill(canvas.paint(ink));
            graphics.fillRect(x, y, width, height);
        }
    }
}
