package furrow.app.steps;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.steps.StepsModel.Line;
import furrow.app.text.Visible;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The list of the selected table's steps, beside the grid. A click on one shows the table as it was then. */
public final class StepsPanel extends VBox {
    private static final PseudoClass SKIPPED = PseudoClass.getPseudoClass("skipped");
    private static final PseudoClass LATER = PseudoClass.getPseudoClass("later");
    private static final int LONGEST_CODE = 200;
    private static final int LONGEST_TIP = 2000;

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
        list.setCellFactory(_ -> new StepCell());
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        list.setOnKeyReleased(key -> {
            if (key.getCode().isNavigationKey() && !key.isAltDown()) {
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(model::view);
            }
        });
        setVgrow(list, Priority.ALWAYS);
        editor = new StepEditor(model, list::requestFocus);
        model.lines().subscribe(() -> {
            select();
            moved = -1;
        });
        model.viewed().subscribe(_ -> {
            list.refresh();
            select();
        });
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
        if (key.isAltDown() && (code == KeyCode.UP || code == KeyCode.DOWN)) {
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

    private void move(Line line, int places) {
        if (model.canMove(line, places)) {
            moved = line.number() - 1 + places;
            model.move(line, places);
        }
    }

    private void edit(Line line) {
        if (line.hasText()) {
            editor.open(line);
        } else {
            editSource.accept(line.value().step());
        }
    }

    private final class StepCell extends ListCell<Line> {
        StepCell() {
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (!isEmpty() && click.getButton() == MouseButton.PRIMARY) {
                    moved = -1;
                    if (click.getClickCount() == 2) {
                        edit(getItem());
                    } else {
                        model.view(getItem());
                    }
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            pseudoClassStateChanged(SKIPPED, line != null && !line.skipped().isEmpty());
            pseudoClassStateChanged(
                    LATER,
                    line != null
                            && model.viewed()
                                    .get()
                                    .filter(viewed -> viewed.number() < line.number())
                                    .isPresent());
            setGraphic(line == null ? null : row(line));
            setAccessibleText(line == null ? null : "Step " + line.number() + ": " + line.words());
        }

        private Node row(Line line) {
            String whole = line.code();
            Label code =
                    Controls.label(Visible.of(Visible.cut(whole, LONGEST_CODE).replaceAll("\\s*\n\\s*", " ")), "code");
            Label words = Controls.label(line.words(), "words");
            Tooltip tip =
                    Controls.tooltip(line.words() + "\n" + Visible.keeping("\n", Visible.cut(whole, LONGEST_TIP)));
            Stream.of(words, code).forEach(label -> label.setTooltip(tip));
            VBox texts = new VBox(words, code);
            if (!line.skipped().isEmpty()) {
                Label reason = Controls.label("Skipped: " + line.skipped(), "reason");
                reason.setWrapText(true);
                reason.prefWidthProperty().bind(list.widthProperty().subtract(56));
                reason.setMinHeight(USE_PREF_SIZE);
                texts.getChildren().add(reason);
            } else if (!line.effect().isEmpty()) {
                texts.getChildren().add(Controls.label(line.effect(), "detail"));
            }
            if (line.canRunAnyway()) {
                texts.getChildren()
                        .add(Controls.button("Run Anyway", Feather.PLAY, () -> model.runAnyway(line), Styles.SMALL));
            }
            StackPane body = new StackPane(texts, tools(line));
            body.setMinWidth(0);
            HBox.setHgrow(body, Priority.ALWAYS);
            return Controls.styled(new HBox(Controls.label(Integer.toString(line.number()), "number"), body), "step");
        }

        private Node tools(Line line) {
            HBox tools = Controls.styled(new HBox(), "tools");
            String step = " step " + line.number();
            tools.getChildren().add(Controls.iconButton("Edit" + step, Feather.EDIT_2, () -> edit(line)));
            if (model.canMove(line, -1)) {
                tools.getChildren()
                        .add(Controls.iconButton("Move" + step + " up", Feather.ARROW_UP, () -> move(line, -1)));
            }
            if (model.canMove(line, 1)) {
                tools.getChildren()
                        .add(Controls.iconButton("Move" + step + " down", Feather.ARROW_DOWN, () -> move(line, 1)));
            }
            if (model.canDelete(line)) {
                tools.getChildren()
                        .add(Controls.iconButton("Delete" + step, Feather.TRASH_2, () -> model.delete(line)));
            }
            tools.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
            tools.visibleProperty().bind(hoverProperty());
            tools.setOnMouseClicked(Event::consume);
            return tools;
        }
    }
}
