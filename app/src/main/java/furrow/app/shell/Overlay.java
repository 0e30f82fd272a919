package furrow.app.shell;

import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows one sheet, such as the palette, over the window. Esc or a click beside it closes it, and the keys go back. */
final class Overlay extends StackPane {
    private @Nullable Node focused;

    Overlay() {
        getStyleClass().add("overlay");
        setVisible(false);
        setOnMousePressed(click -> {
            if (equals(click.getTarget())) {
                close();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                close();
            }
        });
    }

    void show(Region sheet) {
        if (!isVisible()) {
            focused = getScene().getFocusOwner();
        }
        sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        getChildren().setAll(sheet);
        setVisible(true);
        // A field takes no keys until it has its skin, which would come only with the next frame.
        sheet.applyCss();
        sheet.requestFocus();
    }

    void close() {
        if (focused != null) {
            focused.requestFocus();
        }
        setVisible(false);
        getChildren().clear();
    }
}
