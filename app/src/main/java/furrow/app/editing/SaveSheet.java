package furrow.app.editing;

import atlantafx.base.theme.Styles;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.tables.OpenTable;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.table.Table;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks before a table is saved over its file. */
final class SaveSheet extends VBox {
    private final Button save;

    SaveSheet(OpenTable tab, Step.Source source, Runnable confirmed, Runnable close) {
        getStyleClass().addAll("sheet", "fault");
        Table table = tab.source().orElseThrow();
        boolean narrowed = !tab.query().get().isEmpty()
                || !tab.grid().arrangement().hidden().isEmpty();
        Label what = new Label(
                Visible.of(source.file()) + " will hold the table's " + Figures.size(table.rows(), table.width())
                        + (narrowed ? ", whatever this tab filters, sorts or hides" : "")
                        + ". The table's steps then start from the saved file, and this cannot be undone.");
        what.setWrapText(true);
        save = Controls.button(
                "Save",
                Feather.SAVE,
                () -> {
                    close.run();
                    confirmed.run();
                },
                Styles.ACCENT);
        save.setDefaultButton(true);
        getChildren()
                .addAll(
                        Controls.label("Save over " + Visible.of(source.fileName()) + "?", "headline"),
                        what,
                        new HBox(8, Controls.spacer(), Controls.button("Cancel", Feather.X, close), save));
    }

    @Override
    public void requestFocus() {
        save.requestFocus();
    }
}
