package furrow.app.steps;

import atlantafx.base.theme.Tweaks;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.steps.StepsModel.Line;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The list of the selected table's steps, beside the grid. A click on one shows the table as it was then. */
public final class StepsPanel extends VBox {
    private final StepsModel model;
    private final Consumer<Step> editSource;
    private final ListView<Line> list;
    private final StepEditor editor;

    /** The place to which a step is being moved, where the selection follows it. */
    private int moved = -1;

    /** {@code editSource} lets the user change a first step that is not a statement. */
    public StepsPanel(StepsModel model, Consumer<Step> editSource, Runnable close) {
        this.model = model;
        this.editSource = editSource;
        getStyleClass().add("steps-panel");
        list = Controls.styled(new ListView<>(model.lines()), Tweaks.EDGE_TO_EDGE);
        list.setAccessibleText("Steps");
        list.setCellFactory(_ -> new StepCell(this, model));
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        list.setOnKeyReleased(key -> {
            if (key.getCode().isNavigationKey() && !key.isShortcutDown()) {
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(model::view);
            }
        });
        setVgrow(list, Priority.ALWAYS);
        editor = new StepEditor(model, list::requestFocus);
        // After the list has moved its selection in its own way.
        model.lines().addListener((ListChangeListener<Line>) _ -> {
            select();
            Platform.runLater(() -> moved = -1);
        });
        model.viewed().subscribe(_ -> select());
        HBox heading = new HBox(
                Controls.label("Steps", "name"),
                Controls.spacer(),
                Controls.iconButton("Close the steps", Feather.X, close));
        getChildren().addAll(Controls.styled(heading, "heading"), list, editor);
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private void select() {
        int last = model.lines().size() - 1;
        int place = model.viewed().get().map(line -> line.number() - 1).orElse(moved >= 0 ? moved : last);
        list.getSelectionModel().clearAndSelect(Math.min(place, last));
        if (place == last) {
            list.scrollTo(last);
        }
    }

    private void press(KeyEvent key) {
        Line line = list.getSelectionModel().getSelectedItem();
        if (line == null) {
            return;
        }
        KeyCode code = key.getCode();
        if (key.isShortcutDown() && (code == KeyCode.UP || code == KeyCode.DOWN)) {
            move(line, code == KeyCode.UP ? -1 : 1);
        } else if (code == KeyCode.ENTER || code == KeyCode.F2) {
            edit(line);
        } else if (code == KeyCode.DELETE && model.canDelete(line)) {
            model.delete(line);
        } else {
            return;
        }
        key.consume();
    }

    void move(Line line, int places) {
        if (model.canMove(line, places)) {
            moved = line.number() - 1 + places;
            model.move(line, places);
        }
    }

    void edit(Line line) {
        if (line.hasText()) {
            editor.open(line);
        } else {
            editSource.accept(line.value().step());
        }
    }
}
