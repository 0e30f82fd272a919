package furrow.app.grid;

import furrow.app.text.Visible;
import furrow.engine.error.FurrowException;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.util.Duration;

/**
 * The filter boxes are only drawn, so that 12,000 of them cost nothing. This real field lies
 * over the one that is being typed in.
 */
final class FilterBox extends GridField {
    private static final int LEAST_CHARACTERS = 22;

    private final Gestures gestures;
    private final PauseTransition pause = new PauseTransition(Duration.millis(350));
    private int column;
    private String name = "";
    private String applied = "";
    private boolean amending;

    FilterBox(GridModel model, Gestures gestures, Node grid) {
        super(model, grid);
        this.gestures = gestures;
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

    @Override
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
        cover(viewport.filterBox(column), LEAST_CHARACTERS);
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

    @Override
    void close() {
        pause.stop();
        applied = getText();
        super.close();
    }
}
