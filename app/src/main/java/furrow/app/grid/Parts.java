package furrow.app.grid;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.controlsfx.control.PopOver;

/** The pieces that a table's pop-overs and panels share. */
public final class Parts {
    private Parts() {}

    /** Opens a pop-over under a rectangle of a node. It moves up as far as it must to stay on the screen. */
    public static PopOver popOver(Node content, Node owner, Bounds under) {
        PopOver popOver = new PopOver(content);
        popOver.setDetachable(false);
        popOver.setAnimated(false);
        popOver.setArrowSize(0);
        popOver.setArrowIndent(0);
        popOver.setCornerRadius(2);
        popOver.setAutoFix(true);
        popOver.setArrowLocation(PopOver.ArrowLocation.TOP_LEFT);
        popOver.getStyleClass().add("table-pop-over");
        Bounds place = owner.localToScreen(under);
        // Shown on the window: a pop-over does not hide at a click on the node that owns it.
        popOver.show(owner.getScene().getWindow(), place.getMinX(), place.getMaxY() + 2);
        if (content.lookup(".text-field") instanceof TextField field) {
            field.requestFocus();
        }
        return popOver;
    }

    /** A field above a list, from which the arrows move in the list and Enter chooses. */
    public static <T> TextField search(String name, ListView<T> list, Consumer<T> choose) {
        TextField field = new TextField();
        field.setPromptText(name);
        field.setAccessibleText(name);
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            int at = list.getSelectionModel().getSelectedIndex();
            int last = list.getItems().size() - 1;
            if (last >= 0 && (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.UP)) {
                int next = Math.clamp(at + (key.getCode() == KeyCode.DOWN ? 1L : -1L), 0, last);
                list.getSelectionModel().select(next);
                list.scrollTo(Math.max(0, next - 3));
                key.consume();
            } else if (last >= 0 && key.getCode() == KeyCode.ENTER) {
                choose.accept(list.getItems().get(Math.max(0, at)));
                key.consume();
            }
        });
        return field;
    }

    /** The contents of a list's cell: something that gives way when it is too long, and a note at the right. */
    public static HBox line(ListCell<?> cell, Region main, Label note) {
        cell.setPrefWidth(0);
        main.setMinWidth(0);
        main.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(main, Priority.ALWAYS);
        note.setMinWidth(Region.USE_PREF_SIZE);
        return Controls.styled(new HBox(main, note), "line");
    }

    /** Two joined buttons, of which the second stands for true. */
    public static Node either(String first, String second, BooleanProperty choice) {
        return Controls.styled(
                new HBox(half(first, false, choice, Styles.LEFT_PILL), half(second, true, choice, Styles.RIGHT_PILL)),
                "either");
    }

    private static Node half(String title, boolean meaning, BooleanProperty choice, String side) {
        ToggleButton button = Controls.styled(new ToggleButton(title), side);
        button.setMinWidth(Region.USE_PREF_SIZE);
        choice.subscribe(now -> button.setSelected(now == meaning));
        button.setOnAction(_ -> {
            choice.set(meaning);
            button.setSelected(true);
        });
        return button;
    }
}
