package furrow.app.steps;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.steps.StepsModel.Line;
import furrow.app.text.Visible;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.css.PseudoClass;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A step in the list. Its buttons appear under the pointer. */
final class StepCell extends ListCell<Line> {
    private static final PseudoClass SKIPPED = PseudoClass.getPseudoClass("skipped");
    private static final PseudoClass LATER = PseudoClass.getPseudoClass("later");
    private static final int LONGEST_CODE = 200;
    private static final int LONGEST_TIP = 2000;

    /** What the number, the padding and a scroll bar take of the list's width. */
    private static final int MARGINS = 56;

    private final StepsPanel panel;
    private final StepsModel model;
    private final Label number = Controls.label("", "number");
    private final Label words = Controls.label("", "words");
    private final Label code = Controls.label("", "code");
    private final Label effect = Controls.label("", "detail");
    private final VBox texts = new VBox();
    private final StackPane body = new StackPane(texts);
    private final HBox row = Controls.styled(new HBox(number, body), "step");
    private final InvalidationListener fade = _ -> fade();

    StepCell(StepsPanel panel, StepsModel model) {
        this.panel = panel;
        this.model = model;
        setPrefWidth(0);
        body.setMinWidth(0);
        HBox.setHgrow(body, Priority.ALWAYS);
        texts.getChildren().addAll(words, code, effect);
        model.viewed().addListener(new WeakInvalidationListener(fade));
        hoverProperty().subscribe(_ -> offerTools());
        setOnMouseClicked(click -> {
            if (!isEmpty() && click.getButton() == MouseButton.PRIMARY) {
                if (click.getClickCount() == 2) {
                    panel.edit(getItem());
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
        setGraphic(line == null ? null : row);
        setAccessibleText(line == null ? null : "Step " + line.number() + ": " + line.words());
        if (line != null) {
            number.setText(Integer.toString(line.number()));
            words.setText(line.words());
            code.setText(Visible.of(Visible.cut(line.code(), LONGEST_CODE).replaceAll("\\s*\n\\s*", " ")));
            effect.setText(line.effect());
            Controls.show(effect, !line.effect().isEmpty());
            texts.getChildren().retainAll(words, code, effect);
            if (!line.skipped().isEmpty()) {
                explain(line);
            }
        }
        fade();
        offerTools();
    }

    private void explain(Line line) {
        Label reason = Controls.label("Skipped: " + line.skipped(), "reason");
        reason.setWrapText(true);
        reason.prefWidthProperty().bind(panel.widthProperty().subtract(MARGINS));
        reason.setMinHeight(USE_PREF_SIZE);
        texts.getChildren().add(reason);
        if (line.canRunAnyway()) {
            Button anyway = Controls.button("Run Anyway", Feather.PLAY, () -> model.runAnyway(line), Styles.SMALL);
            anyway.setOnMouseClicked(Event::consume);
            texts.getChildren().add(anyway);
        }
    }

    private void fade() {
        int viewed = model.viewed().get().map(Line::number).orElse(Integer.MAX_VALUE);
        pseudoClassStateChanged(LATER, getItem() != null && getItem().number() > viewed);
    }

    private void offerTools() {
        body.getChildren().retainAll(texts);
        Line line = getItem();
        if (line == null || !isHover()) {
            return;
        }
        Tooltip whole =
                Controls.tooltip(line.words() + "\n" + Visible.keeping("\n", Visible.cut(line.code(), LONGEST_TIP)));
        Stream.of(words, code).forEach(label -> label.setTooltip(whole));
        HBox tools = Controls.styled(new HBox(), "tools");
        List<Node> buttons = tools.getChildren();
        buttons.add(Controls.iconButton("Edit the step", Feather.EDIT_2, () -> panel.edit(line)));
        if (model.canMove(line, -1)) {
            buttons.add(Controls.iconButton("Move the step up", Feather.ARROW_UP, () -> panel.move(line, -1)));
        }
        if (model.canMove(line, 1)) {
            buttons.add(Controls.iconButton("Move the step down", Feather.ARROW_DOWN, () -> panel.move(line, 1)));
        }
        if (model.canDelete(line)) {
            buttons.add(Controls.iconButton("Delete the step", Feather.TRASH_2, () -> model.delete(line)));
        }
        tools.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        tools.setOnMouseClicked(Event::consume);
        body.getChildren().add(tools);
    }
}
