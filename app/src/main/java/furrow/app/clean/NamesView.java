package furrow.app.clean;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A list of names to tick, by a click or with Space. */
final class NamesView extends VBox {
    private final Field.Names field;
    private final ListView<String> list = Controls.styled(new ListView<>(), Styles.DENSE);
    private final Label count = Controls.label("", "hint");

    NamesView(Field.Names field) {
        this.field = field;
        getStyleClass().add("names");
        list.setAccessibleText(field.label());
        list.setCellFactory(_ -> new Line());
        list.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            String name = list.getFocusModel().getFocusedItem();
            if (key.getCode() == KeyCode.SPACE && name != null) {
                toggle(name);
            } else if (key.getCode() == KeyCode.ENTER) {
                // The list would keep it from the sheet's Apply.
                fireEvent(key.copyFor(this, this));
                key.consume();
            }
        });
        field.options.subscribe(names -> {
            list.getItems().setAll(names);
            refresh();
        });
        field.value().subscribe(this::refresh);
        setVgrow(list, Priority.ALWAYS);
        getChildren().addAll(list, new HBox(count, Controls.spacer(), link("All", true), link("None", false)));
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private Hyperlink link(String text, boolean all) {
        Hyperlink link = new Hyperlink(text);
        link.setOnAction(_ -> field.set(all ? field.options.get() : List.of()));
        return link;
    }

    private void toggle(String name) {
        List<String> chosen = new ArrayList<>(field.get());
        if (!chosen.remove(name)) {
            chosen.add(name);
        }
        field.set(List.copyOf(chosen));
    }

    private void refresh() {
        long ticked = list.getItems().stream()
                .filter(new HashSet<>(field.get())::contains)
                .count();
        count.setText(
                Figures.count(ticked) + " of " + Figures.count(list.getItems().size()));
        list.refresh();
    }

    private final class Line extends ListCell<String> {
        private final CheckBox tick = new CheckBox();

        Line() {
            tick.setMouseTransparent(true);
            tick.setFocusTraversable(false);
            setMnemonicParsing(false);
            setPrefWidth(0);
            setOnMouseClicked(_ -> {
                if (!isEmpty()) {
                    toggle(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable String name, boolean empty) {
            super.updateItem(name, empty);
            tick.setSelected(name != null && field.get().contains(name));
            setGraphic(name == null ? null : tick);
            setText(name == null ? null : Visible.of(name));
        }
    }
}
