package furrow.app.grid;

import javafx.event.EventHandler;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Moves the focus with the keyboard; Shift extends the selection, and Ctrl (or Cmd) goes to the table's edge. */
final class GridKeys implements EventHandler<KeyEvent> {
    private final GridModel model;
    private final Runnable open;

    GridKeys(GridModel model, Runnable open) {
        this.model = model;
        this.open = open;
    }

    @Override
    public void handle(KeyEvent key) {
        if (key.isAltDown()) {
            return; // Those are the shortcuts of actions.
        }
        boolean far = key.isShortcutDown();
        long row = model.selection().row();
        int column = model.selection().column();
        int page = model.viewport().pageRows();
        switch (key.getCode()) {
            case UP -> row = far ? 0 : row - 1;
            case DOWN -> row = far ? model.rows() : row + 1;
            case LEFT -> column = far ? 0 : column - 1;
            case RIGHT -> column = far ? model.columns() : column + 1;
            case PAGE_UP, PAGE_DOWN -> {
                if (far) {
                    return; // Ctrl+Page Up and Ctrl+Page Down change the tab.
                }
                int step = key.getCode() == KeyCode.PAGE_UP ? -page : page;
                model.viewport().scrollToRow(model.viewport().topRow() + step);
                row += step;
            }
            case ENTER -> {
                if (!far && model.rows() > 0) {
                    open.run();
                }
                return;
            }
            case HOME -> {
                row = far ? 0 : row;
                column = 0;
            }
            case END -> {
                row = far ? model.rows() : row;
                column = model.columns();
            }
            default -> {
                return;
            }
        }
        model.focus(row, column, key.isShiftDown());
        key.consume();
    }
}
