package furrow.app.grid;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Turns presses and drags into selecting, resizing and sorting. Where a press lands decides what its drag does. */
final class GridMouse {
    private static final double GRIP = 5;

    private final GridModel model;
    private final Viewport viewport;
    private final IntConsumer sort;
    private Consumer<MouseEvent> drag = _ -> {};
    private @Nullable MouseEvent lastDrag;

    // Repeats the drag, so that holding the pointer past an edge keeps scrolling.
    private final Timeline repeat = new Timeline(new KeyFrame(Duration.millis(40), _ -> repeatDrag()));

    GridMouse(GridModel model, Node surface, IntConsumer sort) {
        this.model = model;
        this.viewport = model.viewport();
        this.sort = sort;
        repeat.setCycleCount(Animation.INDEFINITE);
        surface.setOnMouseMoved(event -> surface.setCursor(
                edgeAt(event) >= 0 ? Cursor.H_RESIZE : headerAt(event) >= 0 ? Cursor.HAND : Cursor.DEFAULT));
        surface.setOnMousePressed(this::press);
        surface.setOnMouseDragged(event -> {
            lastDrag = event;
            repeat.play();
            repeatDrag();
        });
        surface.setOnMouseReleased(_ -> repeat.stop());
        surface.setOnMouseClicked(this::click);
        surface.setOnScroll(this::scroll);
    }

    private void press(MouseEvent press) {
        drag = _ -> {};
        long row = viewport.rowAt(press.getY());
        int column = viewport.columnAt(press.getX());
        int edge = edgeAt(press);
        boolean inHeader = press.getY() < viewport.headerHeight();
        boolean inGutter = press.getX() < viewport.gutterWidth();
        if (press.getButton() != MouseButton.PRIMARY) {
            CellRange range = model.selection().range();
            if (!inHeader && !(range.hasRow(row) && range.hasColumn(column))) {
                model.focus(row, column, false);
            }
        } else if (edge >= 0) {
            int width = viewport.columns().width(edge);
            drag = event -> resize(edge, width + (event.getX() - press.getX()) / viewport.characterWidth());
        } else if (inHeader && inGutter) {
            model.selectAll();
        } else if (inHeader) {
            selectColumns(press, column);
        } else if (inGutter) {
            selectRows(press, press.isShiftDown() ? model.selection().anchorRow() : row);
        } else {
            model.select(
                    press.isShiftDown() ? model.selection().extendedTo(row, column) : Selection.of(row, column), false);
            drag = event -> model.focus(viewport.rowAt(event.getY()), viewport.columnAt(event.getX()), true);
        }
    }

    private void selectRows(MouseEvent press, long anchor) {
        drag = event -> {
            long row = viewport.rowAt(event.getY());
            viewport.revealRow(row);
            model.select(new Selection(anchor, model.columns(), row, 0), false);
        };
        drag.accept(press);
    }

    private void selectColumns(MouseEvent press, int column) {
        if (isSelecting(press)) {
            int anchor = press.isShiftDown() ? model.selection().anchorColumn() : column;
            model.select(new Selection(model.rows(), anchor, 0, column), false);
        }
    }

    private void resize(int column, double cells) {
        model.resize(column, (int) Math.round(cells));
    }

    private void click(MouseEvent click) {
        if (click.getButton() != MouseButton.PRIMARY || !click.isStillSincePress()) {
            return;
        }
        if (edgeAt(click) >= 0) {
            if (click.getClickCount() == 2) {
                model.autoFit(edgeAt(click));
            }
        } else if (headerAt(click) >= 0 && !isSelecting(click)) {
            sort.accept(headerAt(click));
        }
    }

    private void scroll(ScrollEvent wheel) {
        // A wheel reports lines, a touch pad pixels.
        double down = wheel.getTextDeltaYUnits() == ScrollEvent.VerticalTextScrollUnits.LINES
                ? -wheel.getTextDeltaY() * viewport.rowHeight()
                : -wheel.getDeltaY();
        model.move(view -> view.scrollBy(-wheel.getDeltaX(), down));
        wheel.consume();
    }

    private void repeatDrag() {
        if (lastDrag != null) {
            drag.accept(lastDrag);
        }
    }

    private static boolean isSelecting(MouseEvent event) {
        return event.isShortcutDown() || event.isShiftDown();
    }

    /** The column whose header is under the pointer, or -1. */
    private int headerAt(MouseEvent event) {
        boolean inside = event.getY() < viewport.headerHeight()
                && event.getX() >= viewport.gutterWidth()
                && event.getX() < viewport.x(model.columns());
        return inside ? viewport.columnAt(event.getX()) : -1;
    }

    /** The column whose header's right edge is under the pointer, or -1. */
    private int edgeAt(MouseEvent event) {
        if (model.columns() == 0 || event.getY() >= viewport.headerHeight()) {
            return -1;
        }
        int column = viewport.columnAt(event.getX() - GRIP);
        return Math.abs(viewport.end(column) - event.getX()) <= GRIP ? column : -1;
    }
}
