package furrow.app.steps;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks for a table's new name. */
public final class RenameSheet extends VBox {
    private final TextField name;

    public RenameSheet(String table, Steps steps, Runnable close) {
        getStyleClass().addAll("sheet", "fault");
        name = new TextField(table);
        name.setId("table-name");
        name.setAccessibleText("New name");
        Label note = Controls.label(
                "Its steps, and the tables made from it, follow. Queries in the editor keep the old name.", "hint");
        note.setWrapText(true);
        Runnable rename = () -> {
            String typed = name.getText().strip();
            Optional<String> objection = typed.equals(table) ? Optional.empty() : steps.objectionTo(table, typed);
            name.pseudoClassStateChanged(Styles.STATE_DANGER, objection.isPresent());
            objection.ifPresentOrElse(note::setText, close);
            if (objection.isEmpty() && !typed.equals(table)) {
                steps.rename(table, typed);
            }
        };
        name.setOnAction(_ -> rename.run());
        getChildren()
                .addAll(
                        Controls.label("Rename Table", "headline"),
                        name,
                        note,
                        new HBox(Controls.spacer(), Controls.button("Rename", Feather.CHECK, rename, Styles.ACCENT)));
    }

    @Override
    public void requestFocus() {
        name.requestFocus();
        name.selectAll();
    }
}
