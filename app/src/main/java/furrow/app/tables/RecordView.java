package furrow.app.tables;

import furrow.app.grid.ColumnPicker;
import furrow.app.grid.GridModel;
import furrow.app.grid.Parts;
import furrow.app.look.Controls;
import furrow.app.tables.ReadingsModel.Field;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The focused row from top to bottom, beside the grid. A click on a field goes to its column. */
final class RecordView extends VBox {
    private static final PseudoClass MISSING = PseudoClass.getPseudoClass("missing");
    private static final double NAME_SHARE = 0.36;
    private static final double MARGINS = 40;

    private final GridModel grid;
    private final ListView<Field> list = new ListView<>();

    RecordView(GridModel grid, ReadingsModel readings) {
        this.grid = grid;
        getStyleClass().add("record");
        Label title = Controls.label("", "title");
        TextField search = Parts.search("Find a field", list, field -> grid.goToPosition(field.position()));
        Runnable refresh = () -> {
            ReadingsModel.Row record = readings.record().get();
            List<String> names = record.fields().stream().map(Field::name).toList();
            title.setText(record.row() < 0 ? "No row" : "Row " + Figures.count(record.row() + 1));
            boolean wasEmpty = list.getItems().isEmpty();
            list.getItems()
                    .setAll(ColumnPicker.matching(names, search.getText()).stream()
                            .map(record.fields()::get)
                            .toList());
            if (wasEmpty && search.getText().isEmpty()) {
                list.scrollTo(Math.max(0, grid.focusedPosition() - 2));
            }
        };
        readings.record().subscribe(_ -> refresh.run());
        search.textProperty().subscribe((_, _) -> {
            refresh.run();
            list.scrollTo(0);
        });
        list.setAccessibleText("Fields of the record");
        list.setCellFactory(_ -> new FieldCell());
        list.setPrefHeight(0);
        VBox.setVgrow(list, Priority.ALWAYS);
        HBox heading = new HBox(
                title,
                Controls.spacer(),
                Controls.iconButton("Previous row", Feather.CHEVRON_UP, () -> step(-1)),
                Controls.iconButton("Next row", Feather.CHEVRON_DOWN, () -> step(1)),
                Controls.iconButton(
                        "Close the record",
                        Feather.X,
                        () -> readings.recordWanted().set(false)));
        getChildren().addAll(Controls.styled(heading, "heading"), Controls.styled(new VBox(search), "search"), list);
    }

    private void step(int rows) {
        grid.focus(grid.selection().row() + rows, grid.selection().column(), false);
    }

    private final class FieldCell extends ListCell<Field> {
        private final Text name = Controls.styled(new Text(), "name");
        private final Text value = Controls.styled(new Text(), "content");
        private final HBox line = Controls.styled(new HBox(name, value), "field");

        FieldCell() {
            setPrefWidth(0);
            name.wrappingWidthProperty()
                    .bind(list.widthProperty().subtract(MARGINS).multiply(NAME_SHARE));
            value.wrappingWidthProperty()
                    .bind(list.widthProperty().subtract(MARGINS).multiply(1 - NAME_SHARE));
            setOnMouseClicked(_ -> {
                if (getItem() != null) {
                    grid.goToPosition(getItem().position());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Field field, boolean empty) {
            super.updateItem(field, empty);
            setGraphic(field == null ? null : line);
            setAccessibleText(null);
            if (field != null) {
                name.setText(Visible.of(field.name()));
                value.setText(field.value());
                value.pseudoClassStateChanged(MISSING, field.missing());
                setAccessibleText(name.getText() + ": " + (field.missing() ? "missing" : field.value()));
            }
        }
    }
}
