package furrow.app.importer;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The file's first lines, the rows that they become, and the columns' types, side by side. */
final class PreviewView extends HBox {
    private static final PseudoClass MISSING = PseudoClass.getPseudoClass("missing");
    private static final int LONGEST_CELL = 40;

    private final TableView<Integer> table = Controls.styled(new TableView<>(), "rows", Styles.DENSE);
    private final Label failure = Controls.label("", "failure");

    PreviewView(ImportModel model) {
        getStyleClass().add("preview");
        ListView<String> lines = Controls.styled(new ListView<>(), "raw");
        lines.setAccessibleText("The file's first lines");
        lines.setCellFactory(_ -> new NumberedLine());
        table.setAccessibleText("Preview");
        failure.setWrapText(true);
        table.setPlaceholder(failure);
        Label caption = Controls.label("", "hint");
        Node raw = part(Controls.label("The file", "hint"), lines, "source");
        Node types = part(Controls.label("Column types", "hint"), new TypesView(model), "types");
        Node rows = part(caption, table, "result");
        setHgrow(raw, Priority.ALWAYS);
        setHgrow(rows, Priority.ALWAYS);
        getChildren().addAll(raw, rows, types);
        model.preview().subscribe(preview -> {
            if (!lines.getItems().equals(preview.lines())) {
                lines.getItems().setAll(preview.lines());
            }
            Controls.show(raw, !preview.lines().isEmpty());
            Controls.show(types, !preview.family().types().isEmpty());
            show(preview);
        });
        model.reading()
                .subscribe(reading -> caption.setText(
                        reading ? "Reading…" : describe(model.preview().get())));
    }

    private static String describe(Preview preview) {
        Preview.Rows rows = preview.rows();
        if (!preview.failure().isEmpty()) {
            return "It cannot be read like this";
        }
        boolean more = rows.cells().size() == Preview.MOST_ROWS;
        return (more ? "The first " : "")
                + Figures.count(rows.cells().size(), "row")
                + (rows.names().size() > Preview.MOST_COLUMNS
                        ? " of the first " + Preview.MOST_COLUMNS + " columns"
                        : "")
                + (rows.problems() > 0 ? ", with " + Figures.count(rows.problems(), "problem") : "")
                + (more ? ". Later rows can change a detected type." : "");
    }

    private static Node part(Label caption, Node content, String styleClass) {
        VBox.setVgrow(content, Priority.ALWAYS);
        return Controls.styled(new VBox(caption, content), "part", styleClass);
    }

    private void show(Preview preview) {
        Preview.Rows rows = preview.rows();
        failure.setText(preview.failure());
        int width = preview.failure().isEmpty()
                ? Math.min(Preview.MOST_COLUMNS, rows.names().size())
                : 0;
        table.getColumns().clear();
        table.getItems().setAll(IntStream.range(0, rows.cells().size()).boxed().toList());
        table.getColumns()
                .setAll(IntStream.range(0, width)
                        .mapToObj(position -> column(rows, position))
                        .toList());
    }

    private static TableColumn<Integer, Integer> column(Preview.Rows rows, int position) {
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

    private static final class NumberedLine extends ListCell<String> {
        private final Label number = Controls.label("", "hint", "number");

        @Override
        protected void updateItem(@Nullable String line, boolean empty) {
            super.updateItem(line, empty);
            number.setText(Integer.toString(getIndex() + 1));
            setGraphic(empty ? null : number);
            setText(line);
        }
    }
}
