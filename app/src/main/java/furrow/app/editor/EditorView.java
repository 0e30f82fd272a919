package furrow.app.editor;

import furrow.app.actions.ShortcutKeys;
import furrow.app.look.Controls;
import furrow.engine.StatementPlaces;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Place;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Pos;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;

/** The editor, with its tabs, its buttons and its mistake. It is folded to one line until it needs more. */
public final class EditorView extends BorderPane {
    private static final Duration CHECK_DELAY = Duration.millis(600);

    private static final int LONGEST_FOLDED = 80;

    private final EditorModel model;
    private final BooleanProperty open = new SimpleBooleanProperty();
    private final QueryTabs tabs;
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

    /** {@code scope} changes whenever the names that a script can use do. {@code close} closes the query of a name. */
    public EditorView(EditorModel model, Runner runner, Observable scope, Consumer<String> close) {
        this.model = model;
        this.runner = runner;
        completions = new CompletionPopup(area, model);
        getStyleClass().add("editor");
        area.setId("script");
        area.setAccessibleText("Query");
        area.setParagraphGraphicFactory(LineNumberFactory.get(area, _ -> "%2d"));
        Label hint = Controls.label("", "hint", "invitation");
        model.language().subscribe(language -> {
            hint.setText(
                    language == Language.SQL
                            ? "Type a query: SELECT * FROM DT WHERE price > 100"
                            : "Type a condition (price > 100), DT[i, j, by] or SQL");
            restyleSoon();
            pause.playFromStart();
        });
        hint.visibleProperty().bind(model.text().isEmpty());
        tabs = new QueryTabs(model.queries(), close, this::focus);
        arrange(hint);

        area.textProperty().subscribe((_, text) -> model.text().set(text));
        model.text().subscribe((_, text) -> {
            if (!text.equals(area.getText())) {
                area.replaceText(text);
                area.requestFollowCaret();
            }
            open.set(open.get() || needsRoom());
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
        ShortcutKeys.letPass(area);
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

    /** Runs the statement that the caret is in or after. */
    public void runStatement() {
        Place statement = StatementPlaces.around(model.language().get(), area.getText(), area.getCaretPosition());
        completions.hide();
        runner.run(statement.start(), statement.end());
    }

    /** Makes comments of the lines that the selection touches, or code again. */
    public void toggleComments() {
        String text = area.getText();
        IndexRange selected = area.getSelection();
        int start = text.lastIndexOf('\n', selected.getStart() - 1) + 1;
        int end = (text + "\n").indexOf('\n', Math.max(selected.getStart(), selected.getEnd() - 1));
        String lines = LineComments.toggled(model.code().withText(text.substring(start, end)));
        area.replaceText(start, end, lines);
        if (selected.getLength() > 0) {
            area.selectRange(start, start + lines.length());
        }
    }

    /** Whether it shows its tabs and several lines. */
    public BooleanProperty open() {
        return open;
    }

    public void renameQuery() {
        open.set(true);
        applyCss(); // The tabs may never have been shown.
        tabs.rename();
    }

    public void focus() {
        area.requestFocus();
    }

    private void press(KeyEvent key) {
        if (key.getCode() == KeyCode.ENTER && key.isShortcutDown() && key.isShiftDown()) {
            runStatement();
        } else if (key.getCode() == KeyCode.ENTER && key.isShortcutDown()) {
            run();
        } else if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
            completions.suggest(true);
        } else {
            return;
        }
        key.consume();
    }

    private void arrange(Label hint) {
        // The area's own placeholder would go as soon as the editor has the focus, which is from the start.
        hint.setMouseTransparent(true);
        StackPane.setAlignment(hint, Pos.TOP_LEFT);
        setCenter(new StackPane(new ScriptPane(area, open), hint));
        setBottom(new Explanation(model, place -> {
            area.moveTo(place.start());
            area.requestFollowCaret();
            focus();
        }));
        EditorTools tools = new EditorTools(model, area, this::run, runner, open);
        open.subscribe(shown -> {
            tabs.getChildren().remove(tools);
            setTop(shown ? tabs : null);
            setRight(shown ? null : tools);
            if (shown) {
                tabs.getChildren().add(tools);
            }
        });

        model.queries().selected().subscribe(_ -> open.set(needsRoom()));
    }

    private boolean needsRoom() {
        String text = model.text().get();
        return model.queries().areNamed() || text.length() > LONGEST_FOLDED || text.contains("\n");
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
