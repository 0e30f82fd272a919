package furrow.app.importer;

import furrow.app.look.Controls;
import furrow.app.look.RowsView;
import furrow.app.text.Figures;
import furrow.app.text.TextRows;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The file's first lines, the rows that they become, and the columns' types, side by side. */
final class PreviewView extends HBox {

    private final RowsView table = new RowsView();
    private final Label failure = Controls.label("", "failure");

    PreviewView(ImportModel model) {
        getStyleClass().add("preview");
        ListView<String> lines = Controls.styled(new ListView<>(), "raw");
        lines.setAccessibleText("The file's first lines");
        lines.setCellFactory(_ -> new NumberedLine());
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
        TextRows rows = preview.rows().first();
        long problems = preview.rows().problems();
        if (!preview.failure().isEmpty()) {
            return "It cannot be read like this";
        }
        boolean more = rows.cells().size() == Preview.MOST_ROWS;
        return (more ? "The first " : "")
                + Figures.count(rows.cells().size(), "row")
                + (rows.names().size() > TextRows.MOST_COLUMNS
                        ? " of the first " + TextRows.MOST_COLUMNS + " columns"
                        : "")
                + (problems > 0 ? ", with " + Figures.count(problems, "problem") : "")
                + (more ? ". Later rows can change a detected type." : "");
    }

    private static Node part(Label caption, Node content, String styleClass) {
        VBox.setVgrow(content, Priority.ALWAYS);
        return Controls.styled(new VBox(caption, content), "part", styleClass);
    }

    private void show(Preview preview) {
        failure.setText(preview.failure());
        table.show(preview.failure().isEmpty() ? preview.rows().first() : TextRows.NONE);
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
