package furrow.app.editor;

import java.util.List;
import javafx.application.Platform;
import javafx.scene.TraversalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.fxmisc.richtext.CodeArea;

/** A box for one formula, with the editor's colours and completions. */
public final class FormulaBox extends StackPane {
    private final CodeArea area = new CodeArea();

    /** Enter calls {@code done}, unless it takes a completion. */
    public FormulaBox(EditorModel model, Runnable done) {
        getStyleClass().addAll("editor", "formula-box");
        getChildren().add(area);
        area.setWrapText(true);
        CompletionPopup completions = new CompletionPopup(area, model);
        area.textProperty().subscribe((_, text) -> model.text().set(text));
        model.text().subscribe((_, text) -> {
            if (!text.equals(area.getText())) {
                area.replaceText(text);
            }
            Platform.runLater(
                    () -> area.setStyleSpans(0, Highlighter.styles(model.tokens(), List.of(), null, List.of())));
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.isConsumed()) {
                return;
            }
            if (key.getCode() == KeyCode.ENTER) {
                done.run();
            } else if (key.getCode() == KeyCode.TAB) {
                area.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            } else if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
                completions.suggest(true);
            } else {
                return;
            }
            key.consume();
        });
        sceneProperty().subscribe((_, _) -> completions.hide());
    }

    /** Writes a text at the caret, and takes the keys. */
    public void insert(String text) {
        area.replaceSelection(text);
        requestFocus();
    }

    @Override
    public void requestFocus() {
        area.requestFocus();
    }
}
