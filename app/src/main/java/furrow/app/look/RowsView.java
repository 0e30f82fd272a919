package furrow.app.look;

import atlantafx.base.theme.Styles;
import furrow.app.text.TextRows;
import furrow.app.text.Visible;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A few rows to look at, under the names and types of their columns. */
public final class RowsView extends TableView<Integer> {
    private static final PseudoClass MISSING = PseudoClass.getPseudoClass("missing");
    private static final int LONGEST_CELL = 40;

    public RowsView() {
        getStyleClass().addAll("rows-view", Styles.DENSE);
        setAccessibleText("Preview");
    }

    public void show(TextRows rows) {
        getColumns().clear();
        getItems().setAll(IntStream.range(0, rows.cells().size()).boxed().toList());
        getColumns()
                .setAll(IntStream.range(
                                0, Math.min(TextRows.MOST_COLUMNS, rows.names().size()))
                        .mapToObj(position -> column(rows, position))
                        .toList());
    }

    private static TableColumn<Integer, Integer> column(TextRows rows, int position) {
        TableColumn<Integer, Integer> column = new TableColumn<>();
        Label name = Controls.label(shown(rows.names().get(position)), "name");
        Label type = Controls.label(rows.types().get(position), "detail");
        column.setGraphic(new VBox(name, type));
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
        column.setCellFactory(_ -> new ValueCell(rows.cells(), position));
        return column;
    }

    private static String shown(String text) {
        return Visible.of(Visible.cut(text, LONGEST_CELL));
    }

    private static final class ValueCell extends TableCell<Integer, Integer> {
        private final List<@Nullable String[]> cells;
        private final int position;

        ValueCell(List<@Nullable String[]> cells, int position) {
            this.cells = cells;
            this.position = position;
        }

        @Override
        protected void updateItem(@Nullable Integer row, boolean empty) {
            super.updateItem(row, empty);
            String value = row == null || row >= cells.size() ? "" : cells.get(row)[position];
            setText(value == null ? "NA" : value.equals("NA") ? "\"NA\"" : shown(value));
            pseudoClassStateChanged(MISSING, value == null);
        }
    }
}
