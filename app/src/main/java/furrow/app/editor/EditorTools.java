package furrow.app.editor;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.look.LanguageSwitch;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;

/** The editor's buttons. */
final class EditorTools extends HBox {
    EditorTools(EditorModel model, CodeArea area, Runnable start, EditorView.Runner runner, BooleanProperty open) {
        getStyleClass().add("actions");
        setMinWidth(USE_PREF_SIZE);
        Button run = Controls.button("Run", Feather.PLAY, start, Styles.ACCENT);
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
        getChildren()
                .addAll(
                        new LanguageSwitch("is the language of this query", model.language(), model::choose),
                        shortcut,
                        run,
                        cancel,
                        Controls.foldButton("editor", open, Feather.CHEVRON_DOWN, Feather.CHEVRON_UP));
    }
}
