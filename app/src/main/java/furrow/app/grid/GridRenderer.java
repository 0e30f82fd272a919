package furrow.app.grid;

import furrow.app.grid.GridCanvas.Face;
import furrow.app.grid.GridCanvas.Ink;
import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.column.Mark;
import java.util.Locale;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Draws one frame of a grid: cells first, then the row numbers and the headers over them, so nothing is clipped. */
final class GridRenderer {
    private final GridModel model;
    private final GridCanvas canvas;
    private final GraphicsContext graphics;
    private final Viewport viewport;
    private final ColumnLayout columns;
    private final CellRange visible;
    private final CellRange selected;
    private final HeaderRenderer headers;
    private final @Nullable OutlineRenderer report;
    private final String sought;
    private final double bottom;

    GridRenderer(GridModel model, GridCanvas canvas, boolean flattens) {
        this.model = model;
        this.canvas = canvas;
        graphics = canvas.getGraphicsContext2D();
        viewport = model.viewport();
        columns = viewport.columns();
        visible = viewport.visible();
        selected = model.selection().range();
        headers = new HeaderRenderer(model, canvas, selected, flattens);
        report = model.outline()
                .map(outline -> new OutlineRenderer(model, outline, canvas))
                .orElse(null);
        sought = model.marks().sought().strip().toLowerCase(Locale.ROOT);
        bottom = viewport.y(visible.endRow());
    }

    void draw() {
        // Clearing the whole canvas also drops drawing commands that have not been rendered yet.
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        if (columns.count() == 0) {
            return;
        }
        graphics.setTextBaseline(VPos.CENTER);
        int frozen = viewport.frozen();
        double edge = viewport.frozenEdge();
        drawBand(Math.max(frozen, visible.firstColumn()), visible.endColumn(), edge, canvas.getWidth());
        if (frozen > 0) {
            canvas.fill(Ink.BACKGROUND, 0, 0, edge, bottom);
            drawBand(0, frozen, viewport.gutterWidth(), edge);
            canvas.fill(Ink.MUTED, edge - 1, 0, edge, bottom);
        }
        drawRowNumbers();
        headers.drawCorner();
    }

    /** Draws the columns that scroll, or the frozen ones, which are in view between two places. */
    private void drawBand(int first, int end, double from, double to) {
        double right = Math.min(to, viewport.end(columns.count() - 1));
        for (long row = visible.firstRow() | 1; row < visible.endRow(); row += 2) {
            canvas.fill(Ink.STRIPE, from, viewport.y(row), right, viewport.y(row + 1));
        }
        graphics.setFont(canvas.font(Face.CELL));
        for (int column = first; column < end; column++) {
            if (report != null) {
                report.drawBehind(column);
            }
            if (selected.hasColumn(column)) {
                canvas.fill(
                        Ink.SELECTION,
                        viewport.x(column),
                        viewport.y(selected.firstRow()),
                        viewport.end(column),
                        viewport.y(selected.endRow()));
            }
            drawCells(column, from);
            canvas.fill(Ink.LINE, viewport.end(column) - 1, 0, viewport.end(column), bottom);
        }
        canvas.fill(Ink.LINE, from, bottom - 1, right, bottom);
        Selection focus = model.selection();
        if (visible.hasRow(focus.row()) && focus.column() >= first && focus.column() < end) {
            double y = viewport.y(focus.row());
            canvas.frame(
                    Ink.ACCENT, viewport.x(focus.column()), y, viewport.end(focus.column()), y + viewport.rowHeight());
        }
        headers.draw(first, end, from, to);
        if (report != null) {
            report.drawBands(first, end, from, to);
        }
    }

    private void drawCells(int column, double from) {
        CellFormat format = columns.format(column);
        Ink ink = format.isNumeric() ? Ink.NUMBER : format.type().isText() ? Ink.TEXT : Ink.TIME;
        double x = headers.align(column);
        double room = headers.room(column);
        GridModel.Span heat = model.heat(column);
        for (long row = visible.firstRow(); row < visible.endRow(); row++) {
            Pages.Page page = model.page(row, column);
            if (page != null) {
                boolean total = report != null && report.isTotal(page, row, column);
                if (report != null) {
                    graphics.setFont(canvas.font(total ? Face.TOTAL : Face.CELL));
                    if (report.drawCell(page, row, column, x, room)) {
                        continue;
                    }
                }
                String exact = page.cell(row);
                String text = format.fit(exact, columns.width(column));
                Mark mark = model.mark(row, column);
                if (mark != null) {
                    drawMark(mark, row, column);
                }
                if (exact != null) {
                    shade(row, column, exact, total ? null : heat);
                }
                graphics.setFill(canvas.paint(mark == Mark.SAME ? Ink.MUTED : exact == null ? Ink.MISSING : ink));
                graphics.fillText(
                        format.isNumeric() ? markIfHidden(text, x, from) : text, x, viewport.middle(row), room);
            } else if (model.isLost(row, column)) {
                graphics.setFill(canvas.paint(Ink.MISSING));
                graphics.fillText("unread", x, viewport.middle(row), room);
            }
        }
    }

    /** A changed cell also has a corner turned down, which shows under the selection and without colours. */
    private void drawMark(Mark mark, long row, int column) {
        Ink tint = switch (mark) {
            case EDITED, CHANGED -> Ink.CHANGED;
            case ADDED -> Ink.ADDED;
            case REMOVED -> Ink.REMOVED;
            case SAME -> null;
        };
        double x = viewport.x(column);
        double y = viewport.y(row);
        if (tint != null) {
            // A selected cell keeps a band of it.
            boolean covered = selected.hasRow(row) && selected.hasColumn(column);
            canvas.fill(
                    tint, x, y, covered ? x + viewport.characterWidth() : viewport.end(column), viewport.y(row + 1));
        }
        if (tint == Ink.CHANGED) {
            double side = viewport.characterWidth();
            graphics.setFill(canvas.paint(Ink.CHANGED_SIGN));
            graphics.fillPolygon(new double[] {x, x + side, x}, new double[] {y, y, y + side}, 3);
        }
    }

    /** A number that runs past an edge of the view would look like another number, so the cut is marked. */
    private String markIfHidden(String number, double end, double from) {
        double character = viewport.characterWidth();
        int length = number.length();
        int hiddenLeft = (int) Math.ceil((from - end) / character + length);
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

    /** Colours a cell that was looked for, or by the size of its number. */
    private void shade(long row, int column, String exact, GridModel.@Nullable Span heat) {
        CellFormat format = columns.format(column);
        boolean found = !sought.isEmpty()
                && (format.isNumeric()
                        ? exact.equals(sought)
                        : format.show(exact).toLowerCase(Locale.ROOT).contains(sought));
        if (found) {
            canvas.fill(Ink.FOUND, viewport.x(column), viewport.y(row), viewport.end(column), viewport.y(row + 1));
        } else if (heat != null && heat.greatest() > heat.least() && CellFormat.isFiniteNumber(format.type(), exact)) {
            // Halved, so that the difference of two very large numbers does not overflow.
            double share =
                    (Double.parseDouble(exact) / 2 - heat.least() / 2) / (heat.greatest() / 2 - heat.least() / 2);
            graphics.setGlobalAlpha(Math.clamp(share, 0, 1));
            canvas.fill(Ink.HEAT, viewport.x(column), viewport.y(row), viewport.end(column), viewport.y(row + 1));
            graphics.setGlobalAlpha(1);
        }
    }

    private void drawRowNumbers() {
        double width = viewport.gutterWidth();
        graphics.setFont(canvas.font(Face.CELL));
        canvas.fill(Ink.HEADER, 0, 0, width, bottom);
        canvas.fill(Ink.HEADER_LINE, width - 1, 0, width, bottom);
        graphics.setTextAlign(TextAlignment.RIGHT);
        for (long row = visible.firstRow(); row < visible.endRow(); row++) {
            graphics.setFill(canvas.paint(selected.hasRow(row) ? Ink.ACCENT : Ink.MUTED));
            graphics.fillText(
                    Figures.count(row + 1), Math.rint(width - viewport.characterWidth()), viewport.middle(row));
        }
    }
}
