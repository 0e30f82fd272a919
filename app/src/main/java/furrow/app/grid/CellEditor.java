package furrow.app.grid;

import static java.util.Objects.requireNonNullElse;

import furrow.app.text.Failures;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.error.FurrowException;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Typing into a cell, with the keys of a spreadsheet. */
final class CellEditor extends GridField {
    /** A text field holds no control characters, so their pictures stand in for them. The first is that of 0. */
    private static final char PICTURES = '\u2400';

    private final Editing editing;
    private long row;
    private int column;
    private String name = "";
    private GridModel.Marks question = GridModel.Marks.NONE;
    private long rows;

    /** What the field would hold if the cell were to stay as it is; null if that is not known. */
    private @Nullable String unchanged;

    /** Whether typing began on the cell, so that Left and Right leave it rather than move the caret. */
    private boolean replacing;

    CellEditor(GridModel model, Editing editing, Node grid) {
        super(model, grid);
        this.editing = editing;
        getStyleClass().add("cell-editor");
        textProperty().subscribe((_, _) -> explain("", false));
        focusedProperty().subscribe((_, focused) -> {
            // Another window may have the keys for a moment, to copy a value from.
            if (!focused && !equals(getScene().getFocusOwner())) {
                leave();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        grid.addEventHandler(KeyEvent.KEY_TYPED, key -> {
            if (grid.isFocused() && isTyping(key)) {
                key.consume();
                open(key.getCharacter());
            }
        });
        grid.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            boolean plain = grid.isFocused() && !key.isShortcutDown() && !key.isAltDown() && !key.isShiftDown();
            if (plain && (key.getCode() == KeyCode.DELETE || key.getCode() == KeyCode.BACK_SPACE)) {
                key.consume();
                editing.clear();
            }
        });
    }

    /** AltGr, which types characters, shows as Control and Alt together. */
    private static boolean isTyping(KeyEvent key) {
        return !key.isMetaDown()
                && key.isControlDown() == key.isAltDown()
                && key.getCharacter().chars().anyMatch(typed -> typed > ' ' && !Character.isISOControl(typed));
    }

    /** Starts on the focused cell: with a first character in place of its value, or with null, on that value. */
    void open(@Nullable String first) {
        if (!editing.begin()) {
            return;
        }
        row = model.selection().row();
        column = model.selection().column();
        Pages.Page page = model.page(row, column);
        String exact = page == null ? null : requireNonNullElse(page.cell(row), "");
        unchanged = exact == null || Pages.mayBeCut(exact) ? null : pictured(exact);
        if (first == null && unchanged == null) {
            editing.report(FurrowException.limit(
                    "this cell is too long to edit, or not yet read. Type or paste to replace it."));
            return;
        }
        name = model.name(column);
        question = model.marks();
        rows = model.rows();
        replacing = first != null;
        model.focus(row, column, false);
        setText(first != null ? first : unchanged);
        setAccessibleText(model.label(column) + ", row " + Figures.count(row + 1));
        setVisible(true);
        explain("", false);
        requestFocus();
        end();
    }

    @Override
    void place() {
        if (!isVisible()) {
            return;
        }
        Viewport view = model.viewport();
        if (model.rows() != rows
                || column >= model.columns()
                || !model.name(column).equals(name)
                || !model.marks().equals(question)) {
            close();
        } else if (!view.visible().hasRow(row) || view.columnsInView(0).noneMatch(shown -> shown == column)) {
            leave();
        } else {
            cover(
                    new Rectangle2D(view.x(column), view.y(row), view.end(column) - view.x(column), view.rowHeight()),
                    Visible.width(getText()) + 3);
        }
    }

    private void press(KeyEvent key) {
        int step = key.isShiftDown() ? -1 : 1;
        switch (key.getCode()) {
            case ENTER -> {
                if (key.isAltDown()) {
                    replaceSelection(pictured("\n"));
                } else {
                    finish(step, 0);
                }
            }
            case TAB -> finish(0, step);
            case UP, DOWN -> finish(key.getCode() == KeyCode.UP ? -1 : 1, 0);
            case LEFT, RIGHT -> {
                if (!replacing || key.isShiftDown()) {
                    return;
                }
                finish(0, key.getCode() == KeyCode.LEFT ? -1 : 1);
            }
            case F2 -> replacing = !replacing;
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void finish(int down, int right) {
        try {
            store();
            close();
            model.focus(row + down, column + right, false);
        } catch (FurrowException misfit) {
            replacing = false;
            explain(Visible.of(Failures.message(misfit)), true);
        }
    }

    private void leave() {
        if (isVisible()) {
            close();
            try {
                store();
            } catch (FurrowException misfit) {
                editing.report(misfit);
            }
        }
    }

    private void store() {
        if (!getText().equals(unchanged)) {
            editing.set(row, column, shifted(getText(), PICTURES, -PICTURES));
        }
    }

    private static String pictured(String text) {
        return shifted(text, 0, PICTURES);
    }

    private static String shifted(String text, int first, int distance) {
        StringBuilder moved = new StringBuilder();
        text.chars().forEach(c -> moved.append((char) (c >= first && c < first + ' ' ? c + distance : c)));
        return moved.toString();
    }
}
