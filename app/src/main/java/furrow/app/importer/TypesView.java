package furrow.app.importer;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.TextRows;
import furrow.app.text.Visible;
import java.util.List;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists the columns, and gives a type to the selected ones, or else to all that are listed. */
final class TypesView extends VBox {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final ImportModel model;
    private final TextField search = Controls.styled(new TextField(), Styles.SMALL);
    private final ListView<String> list = new ListView<>();
    private final MenuButton set = Controls.styled(new MenuButton(), Styles.SMALL);

    TypesView(ImportModel model) {
        this.model = model;
        getStyleClass().add("typing");
        search.setPromptText("Find columns");
        search.setAccessibleText("Find columns");
        search.setId("import-find");
        list.setId("import-columns");
        list.setAccessibleText("Columns");
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setCellFactory(_ -> new ColumnCell());
        set.setId("import-type");
        set.setMaxWidth(Double.MAX_VALUE);
        setVgrow(list, Priority.ALWAYS);
        getChildren().addAll(search, list, set);
        list.getSelectionModel().getSelectedIndices().subscribe(this::count);
        search.textProperty().subscribe(this::fill);
        model.preview()
                .map(Preview::family)
                .subscribe(family -> set.getItems()
                        .setAll(family.types().stream()
                                .map(type -> Controls.item(type.toString(), "", () -> model.setType(chosen(), type)))
                                .toList()));
        model.preview().subscribe(_ -> fill());
    }

    private List<String> chosen() {
        List<String> selected = list.getSelectionModel().getSelectedItems();
        return List.copyOf(selected.isEmpty() ? list.getItems() : selected);
    }

    private void fill() {
        String sought = search.getText().strip().toLowerCase(Locale.ROOT);
        List<String> names = model.columns().stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).contains(sought))
                .toList();
        if (!names.equals(list.getItems())) {
            list.getSelectionModel().clearSelection();
            list.getItems().setAll(names);
        }
        list.refresh();
        count();
    }

    private void count() {
        int selected = list.getSelectionModel().getSelectedIndices().size();
        set.setDisable(list.getItems().isEmpty());
        set.setText(
                selected > 0
                        ? "Set " + Figures.count(selected) + " selected to"
                        : "Set " + Figures.count(list.getItems().size(), "column") + " to");
    }

    private final class ColumnCell extends ListCell<String> {
        private final Label name = new Label();
        private final Label type = Controls.label("", "detail");
        private final HBox row = new HBox(name, Controls.spacer(), type);

        ColumnCell() {
            setPrefWidth(0);
            type.setMinWidth(USE_PREF_SIZE);
        }

        @Override
        protected void updateItem(@Nullable String column, boolean empty) {
            super.updateItem(column, empty);
            TextRows rows = model.preview().get().rows().first();
            int position = column == null ? -1 : rows.names().indexOf(column);
            setGraphic(position < 0 ? null : row);
            if (column != null && position >= 0) {
                name.setText(Visible.of(column));
                type.setText(rows.types().get(position));
                type.pseudoClassStateChanged(CHOSEN, model.isTyped(column));
                setAccessibleText(name.getText() + ", " + type.getText());
            }
        }
    }
}
