package furrow.app.pivot;

import furrow.app.grid.ColumnCell;
import furrow.app.grid.ColumnPicker;
import furrow.app.grid.Parts;
import furrow.engine.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The table's columns, to be dragged into the builder's areas once the grid shows the pivot in their place. */
final class Fields extends VBox {
    private final Drags drags;
    private final Consumer<String> chosen;
    private final ListView<Integer> list = new ListView<>();
    private final TextField search = Parts.search("Find a column to add", list, this::choose);
    private Table table = new Table(List.of(), List.of());

    /** {@code chosen} gets the column of a double click or of Enter. */
    Fields(Drags drags, Consumer<String> chosen) {
        this.drags = drags;
        this.chosen = chosen;
        getStyleClass().add("fields");
        list.setAccessibleText("Columns to add");
        list.setCellFactory(_ -> cell());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER && !list.getSelectionModel().isEmpty()) {
                choose(list.getSelectionModel().getSelectedItem());
            }
        });
        search.textProperty().subscribe((_, _) -> show(table));
        VBox.setVgrow(list, Priority.ALWAYS);
        getChildren().addAll(search, list);
    }

    /** It reads only the names and the types. */
    void show(Table shown) {
        list.getItems().clear();
        table = shown;
        list.getItems().setAll(ColumnPicker.matching(table.names(), search.getText()));
    }

    private void choose(int position) {
        chosen.accept(table.names().get(position));
    }

    private ColumnCell cell() {
        ColumnCell cell = new ColumnCell(() -> table);
        drags.offer(
                cell,
                () -> Optional.ofNullable(cell.getItem())
                        .map(at -> Area.Item.of(table.names().get(at))));
        cell.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2 && cell.getItem() != null) {
                choose(cell.getItem());
            }
        });
        return cell;
    }
}
