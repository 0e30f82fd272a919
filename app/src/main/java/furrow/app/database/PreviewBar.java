package furrow.app.database;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.tables.OpenTable;
import furrow.app.text.Figures;
import furrow.engine.table.Table;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** The bar above a table of which only the first rows have been read. */
public final class PreviewBar extends HBox {
    public PreviewBar(OpenTable table) {
        getStyleClass().addAll("source-bar", "preview-bar");
        pseudoClassStateChanged(Styles.STATE_ACCENT, true);
        getChildren()
                .add(new Label("Preview: the first " + Figures.count(Table.PREVIEW_ROWS, "row")
                        + ". Queries, filters and sorts use all rows; summaries, charts and Find use only these."));
        Runnable refresh = () -> Controls.show(this, table.isPreview());
        table.grid().onChange(refresh);
        refresh.run();
    }
}
