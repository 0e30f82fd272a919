package furrow.app.editor;

import furrow.app.editor.Completions.Completion;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.fxmisc.richtext.CodeArea;

/** The list of completions under the caret. The editor keeps the focus; arrows choose, and Tab or Enter accepts. */
final class CompletionPopup {
    private static final int ROWS = 8;

    private final CodeArea area;
    private final EditorModel model;
    private final Popup popup = new Popup();
    private final VBox rows = new VBox();
    private final Label help = Controls.label("", "help");
    private Completions completions = Completions.NONE;
    private int chosen;
    private int first;

    CompletionPopup(CodeArea area, EditorModel model) {
        this.area = area;
        this.model = model;
        help.setWrapText(true);
        help.setMaxWidth(Double.MAX_VALUE);
        popup.getContent().add(Controls.styled(new VBox(rows, help), "completions"));
        popup.setAutoHide(true);
        popup.setHideOnEscape(false);
        popup.setConsumeAutoHidingEvents(false);
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        // The popup hears of a key first, and so before a sheet around the editor could close.
        popup.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                press(key);
            }
        });
        area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> popup.hide());
        area.addEventHandler(KeyEvent.KEY_TYPED, key -> {
            boolean printable = !key.getCharacter().isEmpty()
                    && !Character.isISOControl(key.getCharacter().charAt(0));
            if (printable && !key.isShortcutDown()) {
                suggest(false);
            }
        });
        area.textProperty().subscribe((_, _) -> {
            if (popup.isShowing()) {
                Platform.runLater(() -> suggest(false));
            }
        });
    }

    void suggest(boolean asked) {
        completions = model.completions(area.getCaretPosition(), asked);
        chosen = 0;
        first = 0;
        area.layout();
        Optional<Bounds> caret = area.getCaretBounds();
        if (completions.choices().isEmpty() || caret.isEmpty()) {
            popup.hide();
        } else if (popup.isShowing()) {
            fill();
        } else {
            fill();
            popup.show(area, caret.get().getMinX() - 24, caret.get().getMaxY() + 2);
        }
    }

    void hide() {
        popup.hide();
    }

    private void press(KeyEvent key) {
        if (!popup.isShowing() || key.isShortcutDown()) {
            return;
        }
        switch (key.getCode()) {
            case UP, DOWN -> {
                chosen = Math.floorMod(
                        chosen + (key.getCode() == KeyCode.UP ? -1 : 1),
                        completions.choices().size());
                first = Math.clamp(first, chosen - ROWS + 1, chosen);
                fill();
            }
            case TAB, ENTER -> accept(completions.choices().get(chosen));
            case ESCAPE -> popup.hide();
            case LEFT, RIGHT, HOME, END -> {
                popup.hide();
                return;
            }
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void accept(Completion completion) {
        popup.hide();
        area.replaceText(completions.start(), area.getCaretPosition(), completion.text());
    }

    private void fill() {
        List<Completion> choices = completions.choices();
        rows.getChildren().clear();
        for (int i = first; i < Math.min(choices.size(), first + ROWS); i++) {
            Completion choice = choices.get(i);
            Label kind = Controls.label(choice.kind(), "kind");
            kind.setMinWidth(Region.USE_PREF_SIZE);
            HBox row = new HBox(Controls.label(Visible.of(choice.name()), "name"), Controls.spacer(), kind);
            row.setOnMousePressed(_ -> accept(choice));
            rows.getChildren().add(Controls.styled(row, "choice", i == chosen ? "chosen" : "other"));
        }
        help.setText(choices.get(chosen).help());
        Controls.show(help, !help.getText().isEmpty());
    }
}
