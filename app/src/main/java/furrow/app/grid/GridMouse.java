package furrow.app.grid;

import furrow.app.look.Grab;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Turns presses and drags into selecting, resizing, moving, sorting and filtering. Where a press lands decides what its drag does. */
final class GridMouse {
    private static final double GRIP = 5;

    private final GridModel model;
    private final Viewport viewport;
    private final Gestures gestures;
    private final IntConsumer editFilter;
    private final Region dropMark;
    private Runnable drop = () -> {};
    private Consumer<MouseEvent> drag = _ -> {};
    private @Nullable MouseEvent lastDrag;

    // Repeats the drag, so that holding the pointer past an edge keeps scrolling.
    private final Timeline repeat = new Timeline(new KeyFrame(Duration.millis(40), _ -> repeatDrag()));

    GridMouse(GridModel model, Node surface, Gestures gestures, IntConsumer editFilter, Region dropMark) {
        this.model = model;
        this.viewport = model.viewport();
        this.gestures = gestures;
        this.editFilter = editFilter;
        this.dropMark = dropMark;
        dropMark.setVisible(false);
        repeat.setCycleCount(Animation.INDEFINITE);
        surface.setOnMouseMoved(event -> surface.setCursor(cursorAt(event)));
        surface.setOnMousePressed(press -> {
            press(press);
            Grab.follow(surface, this::follow, _ -> {
                repeat.stop();
                drop.run();
            });
        });
        surface.setOnMouseClicked(this::click);
        surface.setOnScroll(this::scroll);
    }

    private void follow(MouseEvent event) {
        lastDrag = event;
        repeat.play();
        repeatDrag();
    }

    private void press(MouseEvent press) {
        drag = _ -> {};
        drop = () -> {};
        if (model.columns() == 0) {
            return;
        }
        long row = viewport.rowAt(press.getY());
        int column = viewport.columnAt(press.getX());
        int edge = edgeAt(press);
        boolean inHeader = press.getY() < viewport.headerHeight();
        boolean inGutter = press.getX() < viewport.gutterWidth();
        if (press.getButton() != MouseButton.PRIMARY) {
            CellRange range = model.selection().range();
            if (!range.hasColumn(column) || !(inHeader || range.hasRow(row))) {
                model.select(Selection.of(inHeader ? model.selection().row() : row, column), false);
            }
        } else if (edge >= 0) {
            int width = viewport.columns().width(edge);
            drag = event -> resize(edge, width + (event.getX() - press.getX()) / viewport.characterWidth());
        } else if (inHeader && inGutter) {
            model.selectAll();
        } else if (inHeader) {
            pressHeader(press, column);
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

    private void pressHeader(MouseEvent press, int column) {
        if (press.isShortcutDown()) {
            int anchor = press.isShiftDown() ? model.selection().anchorColumn() : column;
            model.select(new Selection(model.rows(), anchor, 0, column), false);
            return;
        }
        model.select(Selection.of(model.selection().row(), column), false);
        drag = event -> {
            Point2D pointer = new Point2D(event.getScreenX(), event.getScreenY());
            if (gestures.carry(column, pointer, false)) {
                dropMark.setVisible(false);
                drop = () -> gestures.carry(column, pointer, true);
                return;
            }
            int target = viewport.columnAt(event.getX());
            model.move(view -> view.revealColumn(target));
            double edge = target > column ? viewport.end(target) : viewport.x(target);
            dropMark.resizeRelocate(edge - 1, 0, 2, viewport.headerHeight() + viewport.bodyHeight());
            dropMark.setVisible(target != column);
            drop = () -> {
                dropMark.setVisible(false);
                model.moveColumn(column, target);
            };
        };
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
        } else if (isOnFold(click)) {
            fold(click);
        } else if (headerAt(click) >= 0 && !click.isShortcutDown()) {
            clickHeader(click, headerAt(click));
        } else if (click.getClickCount() == 2 && isOnCell(click)) {
            gestures.open();
        }
    }

    private void fold(MouseEvent click) {
        if (click.getY() < viewport.titleTop()) {
            gestures.foldColumns(headerAt(click), levelAt(click));
        } else {
            gestures.fold(viewport.rowAt(click.getY()));
        }
    }

    /** Whether the pointer is on a band that folds, or on the mark before the key of a group of rows. */
    private boolean isOnFold(MouseEvent event) {
        if (event.getY() < viewport.titleTop()) {
            Outline.Band band = viewport.columns().band(headerAt(event), levelAt(event));
            return band != null && band.folding() != Outline.Folding.NONE;
        }
        int column = viewport.columnAt(event.getX());
        return isOnCell(event)
                && event.getX() >= viewport.gutterWidth()
                && event.getX() < viewport.x(column) + viewport.rowHeight()
                && model.folds(viewport.rowAt(event.getY()), column);
    }

    private int levelAt(MouseEvent event) {
        return (int) (event.getY() / viewport.rowHeight());
    }

    private void clickHeader(MouseEvent click, int column) {
        if (click.getY() < viewport.titleTop()) {
            return;
        }
        Optional<Flattening> way = Flattening.of(model.type(column)).filter(_ -> gestures.flattens());
        if (way.isPresent() && viewport.flatteningBox(column).contains(click.getX(), click.getY())) {
            // The second click of a pair would meet the next table's button.
            if (click.getClickCount() == 1) {
                gestures.flatten(way.get());
            }
        } else if (click.getY() < viewport.titleHeight()) {
            gestures.sort(column, click.isShiftDown());
        } else if (isOnFilterText(click, column)) {
            editFilter.accept(column);
        } else if (click.getY() >= viewport.filterTop()) {
            gestures.listValues(column);
        }
    }

    private Cursor cursorAt(MouseEvent event) {
        int column = headerAt(event);
        if (edgeAt(event) >= 0) {
            return Cursor.H_RESIZE;
        }
        if (isOnFold(event) || event.getY() < viewport.titleTop()) {
            return isOnFold(event) ? Cursor.HAND : Cursor.DEFAULT;
        }
        return column < 0 ? Cursor.DEFAULT : isOnFilterText(event, column) ? Cursor.TEXT : Cursor.HAND;
    }

    private boolean isOnFilterText(MouseEvent event, int column) {
        Rectangle2D box = viewport.filterBox(column);
        return event.getY() >= viewport.filterTop() && event.getX() < box.getMaxX() - box.getHeight();
    }

    private boolean isOnCell(MouseEvent event) {
        return event.getY() >= viewport.headerHeight()
                && event.getY() < viewport.y(model.rows())
                && event.getX() < viewport.x(model.columns());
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

    /** The column whose header is under the pointer, or -1. */
    private int headerAt(MouseEvent event) {
        boolean inside = event.getY() < viewport.headerHeight()
                && event.getX() >= viewport.gutterWidth()
                && event.getX() < viewport.x(model.columns());
        return inside ? viewport.columnAt(event.getX()) : -1;
    }

    /** The column whose header's right edge is under the pointer, or -1. */
    private int edgeAt(MouseEvent event) {
        if (model.columns() == 0 || event.getY() < viewport.titleTop() || event.getY() >= viewport.filterTop()) {
            return -1;
        }
        int column = viewport.columnAt(event.getX() - GRIP);
        return Math.abs(viewport.end(column) - event.getX()) <= GRIP ? column : -1;
    }
}
