package furrow.app.grid;

import furrow.app.grid.GridCanvas.Face;
import furrow.app.grid.GridCanvas.Ink;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Draws the headers of one frame: each column's name, type, sort mark, sketch and filter box. */
final class HeaderRenderer {
    private final GridModel model;
    private final GridCanvas canvas;
    private final GraphicsContext graphics;
    private final Viewport viewport;
    private final ColumnLayout columns;
    private final CellRange selected;
    private final boolean flattens;
    private final double inset;
    private final double height;

    HeaderRenderer(GridModel model, GridCanvas canvas, CellRange selected, boolean flattens) {
        this.flattens = flattens;
        this.model = model;
        this.canvas = canvas;
        this.selected = selected;
        graphics = canvas.getGraphicsContext2D();
        viewport = model.viewport();
        columns = viewport.columns();
        inset = Math.round(viewport.characterWidth() * ColumnLayout.PADDING / 2);
        height = viewport.headerHeight();
    }

    void draw(int first, int end, double from, double to) {
        canvas.fill(Ink.HEADER, from, 0, to, height);
        for (int column = first; column < end; column++) {
            drawTitle(column);
            HeaderSketch sketch = viewport.isSketched() ? model.sketch(column) : null;
            if (sketch != null) {
                drawSketch(column, sketch);
            }
            drawFilterBox(column);
            canvas.fill(Ink.HEADER_LINE, viewport.end(column) - 1, 0, viewport.end(column), height);
        }
    }

    void drawCorner() {
        double width = viewport.gutterWidth();
        canvas.fill(Ink.HEADER, 0, 0, width, height);
        canvas.fill(Ink.HEADER_LINE, width - 1, 0, width, height);
        canvas.fill(Ink.HEADER_LINE, 0, height - 1, canvas.getWidth(), height);
        graphics.setFont(canvas.font(Face.TYPE));
        graphics.setFill(canvas.paint(Ink.MUTED));
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText("filter", Math.rint(width - viewport.characterWidth()), middle(viewport.filterBox(0)));
    }

    /** Sets the alignment of a column's text, and gives the place that it is aligned to. */
    double align(int column) {
        boolean numeric = columns.format(column).isNumeric();
        graphics.setTextAlign(numeric ? TextAlignment.RIGHT : TextAlignment.LEFT);
        return numeric ? viewport.end(column) - inset : viewport.x(column) + inset;
    }

    /** The most pixels that a column's text may take. */
    double room(int column) {
        return columns.width(column) * viewport.characterWidth() + inset / 2;
    }

    private void drawTitle(int column) {
        double x = align(column);
        double top = viewport.titleTop();
        double typeLine = top + Math.round((viewport.titleHeight() - top) * 0.76);
        graphics.setFont(canvas.font(Face.NAME));
        graphics.setFill(canvas.paint(selected.hasColumn(column) ? Ink.ACCENT : Ink.HEADER_TEXT));
        String title = Visible.of(columns.head(column).title());
        graphics.fillText(
                columns.head(column).bands().isEmpty()
                        ? Visible.cut(title, columns.width(column))
                        : Visible.cutInside(title, columns.width(column)),
                x,
                top + Math.rint((viewport.titleHeight() - top) * 0.36),
                room(column));
        graphics.setFont(canvas.font(Face.TYPE));
        DataType type = columns.format(column).type();
        Optional<Flattening> way = Flattening.of(type).filter(_ -> flattens);
        if (way.isPresent()) {
            Rectangle2D box = viewport.flatteningBox(column);
            canvas.fill(Ink.SELECTION, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
        }
        graphics.setFill(canvas.paint(way.isPresent() ? Ink.ACCENT : Ink.MUTED));
        graphics.fillText(
                Visible.cut(way.map(Flattening::label).orElse(type.toString()), columns.width(column) * 4 / 3),
                x,
                typeLine,
                room(column));
        List<SortOrder> sort = model.marks().sort();
        for (int rank = 0; rank < sort.size(); rank++) {
            if (sort.get(rank).column().equals(columns.name(column))) {
                boolean atLeft = columns.format(column).isNumeric();
                double middle = atLeft ? viewport.x(column) + inset : viewport.end(column) - inset;
                graphics.setFill(canvas.paint(Ink.ACCENT));
                triangle(middle, typeLine, 4, sort.get(rank).descending() ? 3 : -3);
                graphics.setTextAlign(TextAlignment.CENTER);
                graphics.fillText(
                        sort.size() > 1 ? Integer.toString(rank + 1) : "", middle + (atLeft ? 9 : -9), typeLine);
            }
        }
    }

    /** Bars, over a line whose marked part is the share of missing values. */
    private void drawSketch(int column, HeaderSketch sketch) {
        double left = viewport.x(column) + inset / 2;
        double width = Math.min(viewport.end(column) - inset / 2 - left, 24 * viewport.characterWidth());
        double base = viewport.filterTop() - 5;
        double tallest = Arrays.stream(sketch.bars()).max().orElse(0);
        double step = width / Math.max(4, sketch.bars().length);
        for (int bar = 0; bar < sketch.bars().length; bar++) {
            if (sketch.bars()[bar] > 0) {
                double top = base - Math.ceil(sketch.bars()[bar] / tallest * (base - viewport.titleHeight()));
                double end = Math.rint(left + (bar + 1) * step) - (step >= 3 ? 1 : 0);
                canvas.fill(Ink.SKETCH, Math.rint(left + bar * step), top, end, base);
            }
        }
        canvas.fill(Ink.HEADER_LINE, left, base + 1, left + width, base + 3);
        if (sketch.missingShare() > 0) {
            double missing = Math.max(2, Math.rint(sketch.missingShare() * width));
            canvas.fill(Ink.MISSING, left + width - missing, base + 1, left + width, base + 3);
        }
    }

    private void drawFilterBox(int column) {
        Rectangle2D box = viewport.filterBox(column);
        String typed = model.marks().typed().get(columns.name(column));
        canvas.fill(
                typed == null ? Ink.BACKGROUND : Ink.SELECTION,
                box.getMinX(),
                box.getMinY(),
                box.getMaxX(),
                box.getMaxY());
        canvas.frame(
                typed == null ? Ink.HEADER_LINE : Ink.ACCENT,
                box.getMinX(),
                box.getMinY(),
                box.getMaxX(),
                box.getMaxY());
        graphics.setFill(canvas.paint(typed == null ? Ink.MUTED : Ink.ACCENT));
        triangle(box.getMaxX() - box.getHeight() / 2, middle(box), 3.5, 2);
        if (typed != null) {
            graphics.setFont(canvas.font(Face.CELL));
            graphics.setFill(canvas.paint(Ink.TEXT));
            graphics.setTextAlign(TextAlignment.LEFT);
            graphics.fillText(
                    Visible.cut(Visible.of(typed), columns.width(column) - 1),
                    box.getMinX() + 5,
                    middle(box),
                    room(column));
        }
    }

    /** A triangle that points down, or up for a negative depth. */
    private void triangle(double x, double y, double halfWidth, double depth) {
        graphics.fillPolygon(
                new double[] {x - halfWidth, x + halfWidth, x}, new double[] {y - depth, y - depth, y + depth}, 3);
    }

    private static double middle(Rectangle2D box) {
        return Math.rint(box.getMinY() + box.getHeight() / 2);
    }
}
