package furrow.app.tables;

import furrow.app.grid.ColumnPicker;
import furrow.app.grid.GridModel;
import furrow.app.grid.Parts;
import furrow.app.grid.Selection;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Notices;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/**
 * The line above a grid: Back and Forward, the focused cell's whole value, and the table's tools. Where those would be
 * cut, they take a second line.
 */
final class Strip extends VBox {
    private static final PseudoClass ON = PseudoClass.getPseudoClass("on");
    private static final int LONGEST_VALUE = 400;
    /** The pixels that the column's name and the value keep, with the gaps of their line. */
    private static final double ROOM_FOR_VALUE = 200;

    private final OpenTable table;
    private final GridModel model;
    private final Notices notices;
    private final Node grid;
    private final Button back;
    private final Button forward;
    private final Button columns =
            Controls.iconButton("Go to a column, or hide some", Feather.COLUMNS, this::askForColumn);
    private final Label column = Controls.label("", "column-name");
    private final Label value = Controls.label("", "value");
    private final Tooltip wholeValue = Controls.tooltip("");
    private final TextField find = field("Find in all columns", "find");
    private final TextField row = field("Go to row", "go-to-row");
    private final HBox tools = new HBox();
    private final HBox controls = Controls.styled(new HBox(find, row, tools), "part");
    private final HBox line = Controls.styled(new HBox(), "part");
    private boolean amending;

    Strip(OpenTable table, Notices notices, Node grid, BooleanProperty building) {
        this.table = table;
        this.model = table.grid();
        this.notices = notices;
        this.grid = grid;
        getStyleClass().add("strip");
        back = Controls.iconButton("Back", Feather.ARROW_LEFT, () -> table.go(-1));
        forward = Controls.iconButton("Forward", Feather.ARROW_RIGHT, () -> table.go(1));
        value.setTooltip(wholeValue);
        value.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(value, Priority.ALWAYS);
        row.setOnAction(_ -> goToRow());
        findAsTyped();
        tools.getChildren()
                .addAll(
                        columns,
                        toggle("Group and pivot", Feather.LAYERS, building),
                        toggle("Record view", Feather.LIST, table.readings().recordWanted()));
        HBox.setHgrow(find, Priority.ALWAYS);
        controls.setMinWidth(USE_PREF_SIZE);
        Node moves = new HBox(back, forward);
        Node views = Parts.either("Grid", "Chart", table.charting());
        line.getChildren().addAll(moves, column, value, controls, views);
        getChildren().add(line);
        // A change of font shows in the height.
        layoutBoundsProperty()
                .subscribe((_, _) -> wrap(getWidth()
                        < ROOM_FOR_VALUE + moves.prefWidth(-1) + controls.prefWidth(-1) + views.prefWidth(-1)));
        model.onChange(this::refresh);
        table.importing().subscribe(_ -> refresh());
    }

    void addTool(String name, Feather icon, BooleanProperty on) {
        tools.getChildren().add(toggle(name, icon, on));
    }

    void askForRow() {
        row.requestFocus();
        row.selectAll();
    }

    void askForText() {
        find.requestFocus();
        find.selectAll();
    }

    void askForColumn() {
        model.sheet()
                .ifPresent(sheet -> new ColumnPicker(sheet.table(), model, position -> {
                            table.charting().set(false);
                            model.goToPosition(position);
                            grid.requestFocus();
                        })
                        .showUnder(columns));
    }

    private void wrap(boolean narrow) {
        if (narrow != getChildren().contains(controls)) {
            List<Node> place = narrow ? getChildren() : line.getChildren();
            place.add(narrow ? 1 : place.size() - 1, controls);
            controls.setMinWidth(narrow ? 0 : USE_PREF_SIZE);
        }
    }

    private void refresh() {
        Selection focus = model.selection();
        boolean hasCells = model.rows() > 0 && model.columns() > 0;
        column.setText(hasCells ? model.label(focus.column()) : "");
        Optional<String> shown = hasCells && !model.isLost(focus.row(), focus.column())
                ? model.shown(focus.row(), focus.column())
                : Optional.of("");
        shown.ifPresent(text -> {
            value.setText(Visible.cut(text, LONGEST_VALUE));
            wholeValue.setText(text);
        });
        back.setDisable(!table.canGo(-1));
        forward.setDisable(!table.canGo(1));
    }

    private void findAsTyped() {
        PauseTransition pause = new PauseTransition(Duration.millis(350));
        Runnable search = () -> {
            pause.stop();
            table.clicks().find(find.getText(), amending);
            amending = true;
        };
        pause.setOnFinished(_ -> search.run());
        find.textProperty().subscribe((_, _) -> pause.playFromStart());
        find.focusedProperty().subscribe(_ -> amending = false);
        find.setOnAction(_ -> {
            search.run();
            grid.requestFocus();
        });
        table.shown().subscribe((before, now) -> {
            boolean typing = find.isFocused()
                    && (pause.getStatus() == Animation.Status.RUNNING
                            || now.sought().equals(before.sought()));
            if (!typing && !now.sought().equals(find.getText().strip())) {
                find.setText(now.sought());
                pause.stop();
            }
        });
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

    private static TextField field(String name, String styleClass) {
        TextField field = Controls.styled(new TextField(), styleClass);
        field.setPromptText(name);
        field.setAccessibleText(name);
        return field;
    }

    private static Button toggle(String name, Feather icon, BooleanProperty on) {
        Button button = Controls.iconButton(name, icon, () -> on.set(!on.get()));
        on.subscribe(now -> button.pseudoClassStateChanged(ON, now));
        return button;
    }
}
