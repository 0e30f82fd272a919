package furrow.app.grid;

import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.engine.column.Mark;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.event.Event;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The control that shows a {@link GridModel}: a canvas and two scroll bars. It draws at most once a frame. */
public final class GridView extends Region {
    private static final double ROW_HEIGHT_IN_FONT_SIZES = 1.92;
    private static final double SHORTEST_THUMB = 0.06;

    private final GridModel model;
    private final Gestures gestures;
    private final GridCanvas canvas = new GridCanvas(this::requestLayout);
    private final Region corner = Controls.styled(new Region(), "corner");
    private final Region dropMark = Controls.styled(new Region(), "drop-mark");
    private final FilterBox filterBox;
    private final ScrollBar vertical = new ScrollBar();
    private final ScrollBar horizontal = new ScrollBar();
    private final PauseTransition patience = new PauseTransition(Duration.millis(80));
    private @Nullable Editing editing;
    private @Nullable CellEditor editor;
    private @Nullable Font measured;
    private boolean updating;
    private boolean overdue;

    public GridView(GridModel model, Gestures gestures) {
        this.model = model;
        this.gestures = gestures;
        filterBox = new FilterBox(model, gestures, this);
        getStyleClass().add("grid");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TEXT);
        setAccessibleRoleDescription("table");
        vertical.setOrientation(Orientation.VERTICAL);
        getChildren().addAll(canvas, corner, vertical, horizontal, dropMark, filterBox, filterBox.hint());
        getChildren().forEach(child -> child.setManaged(false));

        model.onChange(() -> {
            setAccessibleText(spoken());
            if (!updating) {
                requestLayout();
            }
        });
        vertical.valueProperty()
                .subscribe((_, row) -> scrolled(view -> view.scrollToRow(Math.round(row.doubleValue()))));
        horizontal.valueProperty().subscribe((_, left) -> scrolled(view -> view.scrollToLeft(left.doubleValue())));
        patience.setOnFinished(_ -> {
            overdue = true;
            requestLayout();
        });
        var _ = new GridMouse(model, canvas, gestures, this::editFilter, dropMark);
        List.of(canvas, vertical, horizontal)
                .forEach(part -> part.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> requestFocus()));
        // A tab pane would take the focus back if it saw the press.
        setOnMousePressed(Event::consume);
        GridKeys keys = new GridKeys(model, gestures::open);
        setOnKeyPressed(key -> {
            if (isFocused()) {
                keys.handle(key);
            }
        });
    }

    /** Where a cell in view is, in this control's coordinates. Row -1 is the header. */
    public Bounds boundsOf(long row, int column) {
        Viewport view = model.viewport();
        double width = view.end(column) - view.x(column);
        return row < 0
                ? new BoundingBox(view.x(column), view.titleTop(), width, view.titleHeight() - view.titleTop())
                : new BoundingBox(view.x(column), view.y(row), width, view.rowHeight());
    }

    /** Where the filter box of a column in view is. */
    public Bounds filterBoundsOf(int column) {
        Rectangle2D box = model.viewport().filterBox(column);
        return new BoundingBox(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
    }

    /** Puts the caret into a column's filter box. */
    public void editFilter(int column) {
        filterBox.edit(column);
    }

    /** Lets the user type into the cells. */
    public void allowEditing(Editing owner) {
        editing = owner;
        editor = new CellEditor(model, owner, this);
        getChildren().addAll(editor, editor.hint());
        getChildren().forEach(child -> child.setManaged(false));
    }

    public Optional<Editing> editing() {
        return Optional.ofNullable(editing);
    }

    /** Puts the caret into the focused cell. */
    public void editCell() {
        if (editor != null) {
            editor.open(null);
        }
    }

    /** What a screen reader says: the focused cell, and where it is. */
    private String spoken() {
        Selection focus = model.selection();
        if (model.rows() == 0 || model.columns() == 0) {
            return "No rows";
        }
        Mark mark = model.mark(focus.row(), focus.column());
        return model.label(focus.column()) + ": "
                + model.shown(focus.row(), focus.column()).orElse("").strip()
                + (mark == null ? "" : ", " + mark.name().toLowerCase(Locale.ROOT)) + ", row "
                + Figures.count(focus.row() + 1) + " of " + Figures.count(model.rows());
    }

    @Override
    protected void layoutChildren() {
        updating = true;
        double barWidth = snapSizeX(vertical.prefWidth(-1));
        double barHeight = snapSizeY(horizontal.prefHeight(-1));
        Viewport view = model.viewport();
        boolean newFont = measureFont();
        double width = Math.max(0, getWidth() - barWidth);
        double height = Math.max(0, getHeight() - (view.wholeWidth() > width ? barHeight : 0));
        boolean resized = newFont || width != canvas.getWidth() || height != canvas.getHeight();
        if (resized) {
            canvas.setWidth(width);
            canvas.setHeight(height);
            model.move(viewport -> viewport.resize(width, height));
        }
        corner.resizeRelocate(width, 0, barWidth, model.columns() > 0 ? view.headerHeight() : 0);
        vertical.resizeRelocate(width, view.headerHeight(), barWidth, view.bodyHeight());
        horizontal.resizeRelocate(view.gutterWidth(), height, view.bodyWidth(), barHeight);
        adjust(vertical, (double) view.topRow(), (double) view.lastTopRow(), view.pageRows(), 1);
        adjust(horizontal, view.left(), view.lastLeft(), view.bodyWidth(), 8 * view.characterWidth());
        filterBox.place();
        if (editor != null) {
            editor.place();
        }
        draw(resized);
        updating = false;
    }

    /** Cells usually arrive within a frame or two. Until then the last picture stays, so that jumps do not flicker. */
    private void draw(boolean resized) {
        boolean complete = model.isFilled() || model.visible().isEmpty();
        if (complete) {
            patience.stop();
            overdue = false;
        }
        if (complete || overdue || resized) {
            new GridRenderer(model, canvas, gestures.flattens()).draw();
        } else {
            patience.play();
        }
    }

    @Override
    protected double computePrefWidth(double height) {
        return 0;
    }

    @Override
    protected double computePrefHeight(double width) {
        return 0;
    }

    private boolean measureFont() {
        Font font = canvas.font(GridCanvas.Face.CELL);
        if (font.equals(measured)) {
            return false;
        }
        measured = font;
        Text ruler = new Text("0".repeat(100));
        ruler.setFont(font);
        model.viewport().setFont(ruler.getLayoutBounds().getWidth() / 100, (double)
                Math.round(font.getSize() * ROW_HEIGHT_IN_FONT_SIZES));
        return true;
    }

    private void scrolled(Consumer<Viewport> change) {
        if (!updating) {
            model.move(change);
        }
    }

    private static void adjust(ScrollBar bar, double value, double max, double page, double step) {
        bar.setVisible(max > 0);
        bar.setMax(max);
        bar.setVisibleAmount(max * Math.max(SHORTEST_THUMB, page / (max + page + 1)));
        bar.setBlockIncrement(page);
        bar.setUnitIncrement(step);
        bar.setValue(value);
    }
}
