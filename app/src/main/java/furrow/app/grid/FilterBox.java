package furrow.app.grid;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.engine.error.FurrowException;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.util.Duration;

/**
 * The one real text field of a grid. The filter boxes are only drawn, so that 12,000 of them cost nothing, and this lies
 * over the one that is being typed in.
 */
final class FilterBox extends TextField {
    private static final int LEAST_CHARACTERS = 22;

    private final GridModel model;
    private final Gestures gestures;
    private final Node grid;
    private final Label hint = Controls.label("", "filter-hint");
    private final PauseTransition pause = new PauseTransition(Duration.millis(350));
    private int column;
    private String name = "";
    private String applied = "";
    private boolean amending;

    FilterBox(GridModel model, Gestures gestures, Node grid) {
        this.model = model;
        this.gestures = gestures;
        this.grid = grid;
        getStyleClass().add("filter-box");
        setVisible(false);
        hint.visibleProperty().bind(visibleProperty());
        hint.setMouseTransparent(true);
        pause.setOnFinished(_ -> apply(false));
        textProperty().subscribe((_, _) -> {
            explain(gestures.examples(column), false);
            pause.playFromStart();
        });
        focusedProperty().subscribe((_, focused) -> {
            if (!focused && isVisible()) {
                apply(false);
                close();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    }

    /** The line under the box, with examples or with what is wrong. */
    Label hint() {
        return hint;
    }

    void edit(int edited) {
        model.focus(model.selection().row(), edited, false);
        column = edited;
        name = model.name(edited);
        applied = model.marks().typed().getOrDefault(name, "");
        amending = false;
        setText(applied);
        setAccessibleText("Filter " + model.label(edited));
        explain(gestures.examples(edited), false);
        setVisible(true);
        place();
        requestFocus();
        selectAll();
    }

    /** Follows its column, and closes when that is gone. */
    void place() {
        if (!isVisible()) {
            return;
        }
        Viewport viewport = model.viewport();
        if (viewport.columnsInView(0).noneMatch(shown -> shown == column)
                || !model.name(column).equals(name)) {
            close();
            return;
        }
        Rectangle2D box = viewport.filterBox(column);
        double right = viewport.gutterWidth() + viewport.bodyWidth();
        double width = Math.min(right, Math.max(box.getWidth(), LEAST_CHARACTERS * viewport.characterWidth()));
        resizeRelocate(Math.clamp(box.getMinX(), 0, right - width), box.getMinY() - 1, width, box.getHeight() + 2);
        double hintWidth = Math.min(right, Math.ceil(hint.prefWidth(-1)));
        hint.resizeRelocate(
                Math.clamp(getLayoutX(), 0, right - hintWidth), box.getMaxY() + 3, hintWidth, hint.prefHeight(-1));
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case ENTER, DOWN -> {
                if (apply(true)) {
                    close();
                }
            }
            case TAB -> {
                if (apply(true)) {
                    edit(Math.clamp(column + (key.isShiftDown() ? -1L : 1L), 0, model.columns() - 1));
                }
            }
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        key.consume();
    }

    /** Text that cannot be read may be half typed, so that is only said once it is finished. */
    private boolean apply(boolean finished) {
        pause.stop();
        try {
            if (!getText().equals(applied)) {
                gestures.filter(name, getText(), amending);
                applied = getText();
                amending = true;
            }
            return true;
        } catch (FurrowException unreadable) {
            if (finished) {
                explain(Visible.of(unreadable.getMessage()), true);
            }
            return false;
        }
    }

    private void explain(String text, boolean wrong) {
        hint.setText(text);
        setAccessibleHelp(text);
        pseudoClassStateChanged(Styles.STATE_DANGER, wrong);
        hint.pseudoClassStateChanged(Styles.STATE_DANGER, wrong);
        place();
    }

    private void close() {
        pause.stop();
        applied = getText();
        boolean hadFocus = isFocused();
        setVisible(false);
        if (hadFocus) {
            grid.requestFocus();
        }
    }
}
