package furrow.app.grid;

import furrow.app.grid.GridCanvas.Face;
import furrow.app.grid.GridCanvas.Ink;
import furrow.app.grid.Outline.Band;
import furrow.app.grid.Outline.Folding;
import furrow.app.text.Visible;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Draws what a report has beyond a table: the bands over its titles, the tint of its totals, and the keys of its groups. */
final class OutlineRenderer {
    private static final double MARK = 4;
    /** The character cells that text leaves for a mark. */
    private static final double INDENT = 2.3;

    private final GridModel model;
    private final Outline outline;
    private final GridCanvas canvas;
    private final GraphicsContext graphics;
    private final Viewport viewport;
    private final ColumnLayout columns;
    private final CellRange visible;

    OutlineRenderer(GridModel model, Outline outline, GridCanvas canvas) {
        this.model = model;
        this.outline = outline;
        this.canvas = canvas;
        graphics = canvas.getGraphicsContext2D();
        viewport = model.viewport();
        columns = viewport.columns();
        visible = viewport.visible();
    }

    /** Tints the totals among a column's cells. */
    void drawBehind(int column) {
        for (long row = visible.firstRow(); row < visible.endRow(); row++) {
            Pages.Page page = model.page(row, column);
            if (page != null && isTotal(page, row, column)) {
                double top = viewport.y(row);
                canvas.fill(Ink.TOTAL, viewport.x(column), top, viewport.end(column), viewport.y(row + 1));
                if (outline.isTotal(page.depth(row))) {
                    Ink line = page.depth(row) == 0 ? Ink.MUTED : Ink.HEADER_LINE;
                    canvas.fill(line, viewport.x(column), top, viewport.end(column), top + 1);
                }
            }
        }
    }

    boolean isTotal(Pages.Page page, long row, int column) {
        return outline.isTotal(page.depth(row)) || columns.head(column).total();
    }

    /** Draws a cell that does not simply show its value, in the alignment of its column, and tells whether it is one. */
    boolean drawCell(Pages.Page page, long row, int column, double x, double room) {
        int position = columns.position(column);
        int depth = page.depth(row);
        double y = viewport.middle(row);
        String label = outline.label(position, depth);
        if (label != null) {
            write(Visible.cut(label, columns.width(column)), Ink.TEXT, x, y, room);
        } else if (position >= outline.keys()) {
            if (page.cell(row) != null || columns.levels() == 0) {
                return false;
            }
            write("–", Ink.MUTED, x, y, room);
        } else if (outline.isNested() && position + 1 < outline.keys()) {
            drawOuterKey(page, row, column);
        } else {
            return false;
        }
        return true;
    }

    /** A group's own row names it, after the mark that folds it. So does the top row, once that has scrolled away. */
    private void drawOuterKey(Pages.Page page, long row, int column) {
        Folding folding = outline.folding(columns.position(column), page.depth(row));
        if (folding != Folding.NONE || row == visible.firstRow()) {
            double character = viewport.characterWidth();
            int cells = columns.width(column);
            TextAlignment alignment = graphics.getTextAlign();
            graphics.setTextAlign(TextAlignment.LEFT);
            drawMark(folding, viewport.x(column), viewport.middle(row));
            write(
                    columns.format(column).fit(page.cell(row), cells),
                    folding == Folding.NONE ? Ink.MUTED : page.cell(row) == null ? Ink.MISSING : Ink.TEXT,
                    viewport.x(column) + Math.round(INDENT * character),
                    viewport.middle(row),
                    (cells + 0.5) * character);
            graphics.setTextAlign(alignment);
        }
    }

    /** Draws the bands over some columns, which are in view between two places. Their labels stay in view too. */
    void drawBands(int first, int end, double from, double to) {
        graphics.setFont(canvas.font(Face.NAME));
        graphics.setTextAlign(TextAlignment.LEFT);
        for (int level = 0; level < columns.levels(); level++) {
            int start = first;
            for (int column = first; column < end; column++) {
                Band band = columns.band(column, level);
                if (band == null) {
                    start = column + 1;
                } else if (column + 1 == end || !band.equals(columns.band(column + 1, level))) {
                    drawBand(band, level, Math.max(from, viewport.x(start)), Math.min(to, viewport.end(column)));
                    start = column + 1;
                }
            }
        }
    }

    private void drawBand(Band band, int level, double left, double right) {
        double top = level * viewport.rowHeight();
        double bottom = top + viewport.rowHeight();
        double y = top + Math.round(viewport.rowHeight() / 2);
        double inset = Math.round(viewport.characterWidth() * (band.folding() == Folding.NONE ? 1.5 : INDENT));
        double room = right - left - inset - MARK;
        canvas.fill(Ink.HEADER, left, top, right - 1, bottom);
        if (!band.label().isEmpty()) {
            canvas.fill(Ink.HEADER_LINE, left, bottom - 1, right, bottom);
        }
        if (room >= viewport.characterWidth()) {
            drawMark(band.folding(), left, y);
            // The letters of a header are mostly narrower than those of the cells.
            String label = Visible.cutInside(band.label(), (int) (room / viewport.characterWidth() * 1.1));
            write(label, level == 0 ? Ink.MUTED : Ink.HEADER_TEXT, left + inset, y, room);
        }
    }

    /** A triangle that points down at an open group, and to the right at a folded one. */
    private void drawMark(Folding folding, double edge, double y) {
        double x = Math.rint(edge + viewport.characterWidth() * 1.1);
        graphics.setFill(canvas.paint(Ink.MUTED));
        if (folding == Folding.OPEN) {
            graphics.fillPolygon(new double[] {x - MARK, x + MARK, x}, new double[] {y - 2, y - 2, y + 3}, 3);
        } else if (folding == Folding.FOLDED) {
            graphics.fillPolygon(new double[] {x - 2, x - 2, x + 3}, new double[] {y - MARK, y + MARK, y}, 3);
        }
    }

    private void write(String text, Ink ink, double x, double y, double room) {
        graphics.setFill(canvas.paint(ink));
        graphics.fillText(text, x, y, room);
    }
}
