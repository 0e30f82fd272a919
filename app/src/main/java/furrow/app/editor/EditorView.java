package furrow.app.editor;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.engine.syntax.Place;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The editor, with its Run button and a line that explains the underlined mistake. */
public final class EditorView extends BorderPane {
    private static final Duration CHECK_DELAY = Duration.millis(600);

    private final EditorModel model;
    private final Runner runner;
    private final CodeArea area = new CodeArea();
    private final CompletionPopup completions;
    private final PauseTransition pause = new PauseTransition(CHECK_DELAY);
    private boolean restyling;

    /** What the editor's buttons do. */
    public interface Runner {
        /** Runs the part of the editor's text between two places. */
        void run(int start, int end);

        void cancel();

        ReadOnlyBooleanProperty running();
    }

    /** {@code scope} changes whenever the names that a script can use do. */
    public EditorView(EditorModel model, Runner runner, Observable scope) {
        this.model = model;
        this.runner = runner;
        completions = new CompletionPopup(area, model);
        getStyleClass().add("editor");
        area.setId("script");
        area.setAccessibleText("Query");
        area.setParagraphGraphicFactory(LineNumberFactory.get(area, _ -> "%2d"));
        area.setPlaceholder(
                Controls.label("Type a condition such as  price > 100,  or a query:  DT[i, j, by]", "hint"),
                Pos.TOP_LEFT);
        setCenter(new VirtualizedScrollPane<>(area));
        setRight(buttons());
        setBottom(explanation());

        area.textProperty().subscribe((_, text) -> model.text().set(text));
        model.text().subscribe((_, text) -> {
            if (!text.equals(area.getText())) {
                area.replaceText(text);
                area.requestFollowCaret();
            }
            restyleSoon();
            pause.playFromStart();
        });
        area.caretPositionProperty().subscribe((_, _) -> restyleSoon());
        model.mistake().subscribe((_, _) -> restyleSoon());
        model.highlighted().subscribe((_, places) -> {
            restyleSoon();
            places.stream().findFirst().ifPresent(place -> area.showParagraphInViewport(place.line() - 1));
        });
        // Undo must not bring one query's text into another.
        model.queries().selected().subscribe((_, _) -> area.getUndoManager().forgetHistory());
        pause.setOnFinished(_ -> model.check());
        scope.subscribe(() -> {
            model.clearMistake();
            pause.playFromStart();
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    }

    /** Runs the selected text, or else the whole script. */
    public void run() {
        completions.hide();
        IndexRange selected = area.getSelection();
        if (selected.getLength() > 0) {
            runner.run(selected.getStart(), selected.getEnd());
        } else {
            runner.run(0, area.getLength());
        }
    }

    public void focus() {
        area.requestFocus();
    }

    private void press(KeyEvent key) {
        if (key.getCode() == KeyCode.ENTER && key.isShortcutDown()) {
            run();
        } else if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
            completions.suggest(true);
        } else {
            return;
        }
        key.consume();
    }

    private Node buttons() {
        Button run = Controls.button("Run", Feather.PLAY, this::run, Styles.ACCENT);
        Button cancel = Controls.button("Cancel", Feather.SQUARE, runner::cancel, Styles.DANGER);
        Label shortcut = Controls.label("", "shortcut");
        run.setFocusTraversable(false);
        cancel.setFocusTraversable(false);
        area.selectionProperty().subscribe(range -> run.setText(range.getLength() > 0 ? "Run selection" : "Run"));
        runner.running().subscribe(running -> {
            Controls.show(run, !running);
            Controls.show(cancel, running);
            shortcut.setText(
                    running
                            ? "Esc"
                            : KeyCombination.valueOf("Shortcut+A")
                                    .getDisplayText()
                                    .replace("A", "Enter"));
        });
        return Controls.styled(new VBox(run, cancel, shortcut), "actions");
    }

    private Node explanation() {
        Label explanation = Controls.label("", "explanation");
        explanation.setGraphic(new FontIcon(Feather.ALERT_CIRCLE));
        explanation.setWrapText(true);
        explanation.setMaxWidth(Double.MAX_VALUE);
        explanation.setOnMouseClicked(_ -> model.mistake().get().ifPresent(mistake -> {
            area.moveTo(mistake.place().start());
            area.requestFollowCaret();
            focus();
        }));
        model.mistake().subscribe(mistake -> {
            explanation.setText(mistake.map(EditorModel.Mistake::message).orElse(""));
            Controls.show(explanation, mistake.isPresent());
        });
        return explanation;
    }

    /** One edit changes the text, the caret and the mistake in turn; styling waits until all are settled. */
    private void restyleSoon() {
        if (!restyling) {
            restyling = true;
            Platform.runLater(() -> {
                restyling = false;
                Place error =
                        model.mistake().get().map(EditorModel.Mistake::place).orElse(null);
                List<Integer> brackets = Brackets.pairAt(model.tokens(), area.getCaretPosition());
                area.setStyleSpans(
                        0,
                        Highlighter.styles(
                                model.tokens(),
                                brackets,
                                error,
                                model.highlighted().get()));
            });
        }
    }
}
