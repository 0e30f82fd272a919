package furrow.app.steps;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.steps.StepsModel.Line;
import furrow.app.text.Failures;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The box under the list of steps in which one's code is edited. It stays open, with the cause, if the code fails. */
final class StepEditor extends VBox {
    private final StepsModel model;
    private final Runnable closed;
    private final Label title = Controls.label("", "detail");
    private final TextArea code = new TextArea();
    private final Label mistake = Controls.label("", "reason");
    private Optional<Line> edited = Optional.empty();

    StepEditor(StepsModel model, Runnable closed) {
        this.model = model;
        this.closed = closed;
        getStyleClass().add("step-editor");
        code.setId("step-code");
        code.setAccessibleText("The step's code");
        code.setWrapText(true);
        code.setPrefRowCount(5);
        mistake.setWrapText(true);
        mistake.setMinHeight(USE_PREF_SIZE);
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                close();
            } else if (key.getCode() == KeyCode.ENTER) {
                key.consume();
                if (key.isShiftDown()) {
                    code.replaceSelection("\n");
                } else {
                    apply();
                }
            }
        });
        model.lines().subscribe(() -> {
            if (edited.isPresent()
                    && model.lines().stream()
                            .noneMatch(line -> line.value().equals(edited.get().value()))) {
                close();
            }
        });
        HBox buttons = new HBox(
                Controls.spacer(),
                Controls.button("Cancel", Feather.X, this::close, Styles.SMALL),
                Controls.button("Apply", Feather.CHECK, this::apply, Styles.SMALL, Styles.ACCENT));
        getChildren().addAll(title, code, mistake, buttons);
        Controls.show(this, false);
    }

    void open(Line line) {
        edited = Optional.of(line);
        title.setText("Step " + line.number() + ": " + line.words());
        code.setText(line.code());
        Controls.show(mistake, false);
        Controls.show(this, true);
        code.requestFocus();
        code.end();
    }

    private void apply() {
        edited.ifPresent(line -> model.edit(line, code.getText(), this::close, failure -> {
            mistake.setText(Failures.oneLine(failure));
            Controls.show(mistake, true);
        }));
    }

    private void close() {
        if (isFocusWithin()) {
            closed.run();
        }
        edited = Optional.empty();
        Controls.show(this, false);
    }
}
