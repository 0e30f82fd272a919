package furrow.app.importer;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.transformation.SortedList;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** What was irregular in the open files. Enter or a double click leads to the import settings. */
public final class ProblemsView extends TableView<SourcesModel.Flaw> {
    private static final int LONGEST_TEXT = 400;

    private final SourcesModel model;

    public ProblemsView(SourcesModel model) {
        this.model = model;
        getStyleClass().addAll("problems", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Problems");
        setPlaceholder(Controls.label("No problems were found in the imported files.", "hint"));
        SortedList<SourcesModel.Flaw> sorted = new SortedList<>(model.problems());
        sorted.comparatorProperty().bind(comparatorProperty());
        setItems(sorted);
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        column("File", 130, Problem::file, ProblemsView::fileName);
        column("Line", 95, Problem::line, line -> line == 0 ? "" : Figures.count(line));
        column("Column", 100, Problem::column, name -> name);
        column("Text", 150, Problem::text, text -> text);
        column("Reason", 600, Problem::reason, reason -> reason).setCellFactory(_ -> new ReasonCell());
        setRowFactory(_ -> {
            TableRow<SourcesModel.Flaw> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2) {
                    mend(row.getItem());
                }
            });
            return row;
        });
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER && !key.isShortcutDown()) {
                mend(getSelectionModel().getSelectedItem());
                key.consume();
            }
        });
    }

    private void mend(SourcesModel.@Nullable Flaw flaw) {
        Optional.ofNullable(flaw).ifPresent(known -> model.edit(known.source()));
    }

    /** A file of a folder keeps the folders that tell it from the others. */
    private static String fileName(String file) {
        Path path = Path.of(file);
        return path.isAbsolute() ? String.valueOf(path.getFileName()) : file;
    }

    private <T> TableColumn<SourcesModel.Flaw, T> column(
            String title, int width, Function<Problem, T> value, Function<T, String> text) {
        TableColumn<SourcesModel.Flaw, T> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setCellValueFactory(
                row -> new SimpleObjectProperty<>(value.apply(row.getValue().problem())));
        column.setCellFactory(_ -> new TextCell<>(text));
        getColumns().add(column);
        return column;
    }

    private static class TextCell<T> extends TableCell<SourcesModel.Flaw, T> {
        private final Function<T, String> text;
        private final Tooltip whole = Controls.tooltip("");

        TextCell(Function<T, String> text) {
            this.text = text;
        }

        @Override
        protected void updateItem(@Nullable T value, boolean empty) {
            super.updateItem(value, empty);
            setText(value == null ? "" : Visible.of(Visible.cut(text.apply(value), LONGEST_TEXT)));
            whole.setText(getText());
            setTooltip(getText().isEmpty() ? null : whole);
        }
    }

    private final class ReasonCell extends TextCell<String> {
        private final Hyperlink choose = new Hyperlink("Choose…");

        private final Hyperlink keep = new Hyperlink("Keep");

        ReasonCell() {
            super(reason -> reason);
            choose.setFocusTraversable(false);
            choose.setOnAction(_ -> mend(getTableRow().getItem()));
            keep.setFocusTraversable(false);
            keep.setTooltip(Controls.tooltip("Import the file again, with all rows that were set aside"));
            keep.setOnAction(_ -> model.keepAllRows(getTableRow().getItem().source()));
        }

        @Override
        protected void updateItem(@Nullable String reason, boolean empty) {
            super.updateItem(reason, empty);
            boolean offersChoice = reason != null
                    && reason.matches("(?s).*\\b(date\\.order|dec|sep|layout|widths|sheet|records|orient) =.*");
            boolean setAside = reason != null && reason.contains(ImportOptions.SET_ASIDE + " =");
            setGraphic(setAside ? keep : offersChoice ? choose : null);
        }
    }
}
