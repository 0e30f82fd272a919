package furrow.app.importer;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.io.Parts.Part;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** The bar above a table that is one of several in its workbook or archive. */
public final class PartsBar extends HBox {
    private static final int LONGEST_NAME = 60;

    private final Label place = new Label();

    /** {@code choose} offers the others. */
    public PartsBar(OpenTable table, Tables tables, SourcesModel sources, Runnable choose) {
        getStyleClass().addAll("source-bar", "parts-bar");
        pseudoClassStateChanged(Styles.STATE_ACCENT, true);
        Button others = Controls.button("Open Another…", Feather.LAYERS, choose, Styles.SMALL);
        others.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(place, others);
        Controls.show(this, false);
        Subscription[] listening = new Subscription[1];
        Runnable refresh = () -> {
            if (tables.open().contains(table)) {
                show(
                        sources.partsOf(table),
                        sources.watch(table)
                                .source()
                                .map(source -> source.fileName())
                                .orElse(""));
            } else {
                listening[0].unsubscribe();
            }
        };
        listening[0] = sources.onImport(refresh);
        refresh.run();
    }

    private void show(List<Part> parts, String file) {
        Controls.show(this, !parts.isEmpty());
        parts.stream().filter(Part::read).findFirst().ifPresent(read -> {
            long count = parts.stream()
                    .filter(part -> part.isSheet() == read.isSheet())
                    .count();
            place.setText(Visible.of(Visible.cut(read.name(), LONGEST_NAME)) + " is one of "
                    + Figures.count(count, read.isSheet() ? "sheet" : "file") + " in " + Visible.of(file) + ".");
        });
    }
}
