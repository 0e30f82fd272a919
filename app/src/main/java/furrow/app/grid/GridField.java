package furrow.app.grid;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;

/** A text field that lies over a part of a grid while it is typed in, with a line of help under it. */
abstract class GridField extends TextField {
    final GridModel model;
    private final Node grid;
    private final Label hint = Controls.label("", "filter-hint");

    GridField(GridModel model, Node grid) {
        this.model = model;
        this.grid = grid;
        getStyleClass().add("filter-box");
        setVisible(false);
        hint.visibleProperty().bind(visibleProperty().and(hint.textProperty().isNotEmpty()));
        hint.setMouseTransparent(true);
    }

    /** The line under the field, with examples or with what is wrong. */
    final Label hint() {
        return hint;
    }

    /** Follows what it lies over, and closes when that is gone. */
    abstract void place();

    /** Covers a box, with room for at least so many characters. The hint goes above it if there is no room below. */
    final void cover(Rectangle2D box, int characters) {
        Viewport viewport = model.viewport();
        double right = viewport.gutterWidth() + viewport.bodyWidth();
        double width = Math.min(right, Math.max(box.getWidth(), characters * viewport.characterWidth()));
        resizeRelocate(Math.clamp(box.getMinX(), 0, right - width), box.getMinY() - 1, width, box.getHeight() + 2);
        double hintWidth = Math.min(right, Math.ceil(hint.prefWidth(-1)));
        double height = hint.prefHeight(-1);
        boolean below = box.getMaxY() + 3 + height <= viewport.headerHeight() + viewport.bodyHeight();
        hint.resizeRelocate(
                Math.clamp(getLayoutX(), 0, right - hintWidth),
                below ? box.getMaxY() + 3 : box.getMinY() - 3 - height,
                hintWidth,
                height);
    }

    final void explain(String text, boolean wrong) {
        hint.setText(text);
        setAccessibleHelp(text);
        pseudoClassStateChanged(Styles.STATE_DANGER, wrong);
        hint.pseudoClassStateChanged(Styles.STATE_DANGER, wrong);
        place();
    }

    void close() {
        boolean hadFocus = isFocused();
        setVisible(false);
        if (hadFocus) {
            grid.requestFocus();
        }
    }
}
