package furrow.app.tables;

import furrow.app.grid.CellRange;
import furrow.app.grid.CopiedCells;
import furrow.app.grid.GridModel;
import furrow.app.grid.GridView;
import furrow.app.grid.Selection;
import furrow.app.grid.SortOrder;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The contents of a tab: the grid, under a strip with the focused cell's value and the query behind the rows. */
public final class TablePane extends BorderPane {
    private static final int LONGEST_VALUE = 400;

    private final OpenTable table;
    private final StackPane chart = new StackPane();
    private final GridModel model;
    private final Activities activities;
    private final Notices notices;
    private final GridView grid;
    private final TextField row = Controls.styled(new TextField(), "go-to-row");
    private final Label value = Controls.label("", "value");
    private final Label column = Controls.label("", "column-name");
    private final Tooltip wholeValue = new Tooltip();
    private final Label empty = Controls.label("", "hint");

    TablePane(OpenTable table, Activities activities, Notices notices, Consumer<String> edit) {
        this.model = table.grid();
        this.activities = activities;
        this.notices = notices;
        grid = new GridView(model, column -> sortBy(table, model.name(column)));
        this.table = table;
        empty.setMouseTransparent(true);
        setTop(strip(table, edit));
        StackPane cells = new StackPane(grid, empty);
        setCenter(new StackPane(cells, chart));
        table.charting().subscribe(charting -> {
            Controls.show(cells, !charting);
            Controls.show(chart, charting);
        });
        addMenu();

        Runnable refresh = () -> {
            Selection focus = model.selection();
            boolean hasCells = model.rows() > 0 && model.columns() > 0;
            column.setText(hasCells ? model.label(focus.column()) : "");
            Optional<String> shown = hasCells ? model.shown(focus.row(), focus.column()) : Optional.of("");
            shown.ifPresent(text -> {
                value.setText(Visible.cut(text, LONGEST_VALUE));
                wholeValue.setText(text);
            });
            boolean waiting = table.importing().get() || model.sheet().isEmpty();
            empty.setText(hasCells ? "" : waiting ? "Reading…" : "No rows");
        };
        model.onChange(refresh);
        table.importing().subscribe(_ -> refresh.run());
    }

    public OpenTable table() {
        return table;
    }

    /** Sets what the tab shows while its table is {@link OpenTable#charting() charting}. */
    public void setChart(Node node) {
        chart.getChildren().setAll(node);
    }

    private static void sortBy(OpenTable table, String name) {
        List<SortOrder> now = table.wanted().sort();
        boolean ascending = now.contains(new SortOrder(name, false));
        boolean descending = now.contains(new SortOrder(name, true));
        table.ask(table.wanted().withSort(descending ? List.of() : List.of(new SortOrder(name, ascending))), false);
    }

    private Node mode(String title, boolean charting) {
        ToggleButton button = new ToggleButton(title);
        table.charting().subscribe(now -> button.setSelected(now == charting));
        button.setOnAction(_ -> {
            table.charting().set(charting);
            button.setSelected(true);
        });
        return button;
    }

    public GridView grid() {
        return grid;
    }

    public void askForRow() {
        row.requestFocus();
        row.selectAll();
    }

    public void copy(boolean withNames) {
        if (model.rows() == 0 || model.columns() == 0) {
            return;
        }
        CellRange range = model.selection().range();
        String size = Figures.size(range.rows(), range.columns());
        model.sheet()
                .ifPresent(sheet -> activities.start(
                        "Copy " + size,
                        CopiedCells.of(sheet, range, model.selectedPositions(), withNames),
                        cells -> {
                            Clipboard.getSystemClipboard()
                                    .setContent(Map.of(
                                            DataFormat.PLAIN_TEXT, cells.plain(), DataFormat.HTML, cells.html()));
                            notices.tell("Copied " + size);
                        },
                        notices::report));
    }

    private Node strip(OpenTable table, Consumer<String> edit) {
        row.setPromptText("Go to row");
        row.setAccessibleText("Go to row");
        row.setOnAction(_ -> goToRow());
        wholeValue.setWrapText(true);
        wholeValue.setMaxWidth(600);
        value.setTooltip(wholeValue);
        value.setMaxWidth(Double.MAX_VALUE);
        value.setPrefWidth(0);
        HBox.setHgrow(value, Priority.ALWAYS);
        Button query = Controls.button(
                "", Feather.CODE, () -> edit.accept(table.query().get()), "query");
        query.setMinWidth(0);
        query.setFocusTraversable(false);
        query.setTooltip(new Tooltip("The query behind these rows. Click to add it to the editor."));
        table.query().subscribe(text -> {
            query.setText(Visible.cut(Visible.of(text), 70));
            Controls.show(query, !text.isEmpty());
        });
        return Controls.styled(new HBox(column, value, query, row, mode("Grid", false), mode("Chart", true)), "strip");
    }

    private void goToRow() {
        String digits = row.getText().replaceAll("[,_\\s]", "");
        if (digits.matches("\\d{1,18}")) {
            model.goToRow(Long.parseLong(digits) - 1);
            row.clear();
            grid.requestFocus();
        } else {
            notices.tell("Type a row number from 1 to " + Figures.count(model.rows()));
            row.selectAll();
        }
    }

    private void addMenu() {
        ContextMenu menu = new ContextMenu(
                Controls.item("Copy", "", () -> copy(false)),
                Controls.item("Copy with Column Names", "", () -> copy(true)));
        grid.setOnContextMenuRequested(event -> {
            if (model.columns() > 0) {
                menu.show(grid.getScene().getWindow(), event.getScreenX(), event.getScreenY());
            }
        });
    }
}
