package furrow.app.tables;

import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The table's rows and its named pivots, to switch between, like the sheets of a workbook. Without any it takes no room. */
final class PivotTabs extends FlowPane {
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final int LONGEST_NAME = 28;

    private final OpenTable table;
    private final Runnable startAnother;

    PivotTabs(OpenTable table, Runnable startAnother) {
        this.table = table;
        this.startAnother = startAnother;
        getStyleClass().add("pivot-tabs");
        setMinWidth(0);
        table.pivots().kept().all().subscribe(this::refresh);
        table.shown().subscribe(_ -> refresh());
    }

    private void refresh() {
        List<RowQuery> kept = table.pivots().kept().all();
        Controls.show(this, !kept.isEmpty());
        getChildren().clear();
        if (kept.isEmpty()) {
            return;
        }
        add("", "Rows", Feather.GRID, !table.shown().get().pivot().groups());
        for (RowQuery query : kept) {
            String name = query.pivot().name();
            add(
                            name,
                            Visible.of(name),
                            Feather.LAYERS,
                            table.shown().get().pivot().name().equals(name))
                    .getChildren()
                    .add(Controls.iconButton(
                            "Delete the pivot " + Visible.of(name),
                            Feather.X,
                            () -> table.pivots().delete(name)));
        }
        getChildren().add(Controls.iconButton("Add a pivot", Feather.PLUS, startAnother));
    }

    private HBox add(String name, String title, Feather icon, boolean selected) {
        Button button = Controls.button(
                Visible.cut(title, LONGEST_NAME), icon, () -> table.pivots().show(name), "flat");
        button.setAccessibleText("Show " + title);
        button.setTooltip(Controls.tooltip(title));
        HBox tab = Controls.styled(new HBox(button), "pivot-tab");
        tab.pseudoClassStateChanged(SELECTED, selected);
        getChildren().add(tab);
        return tab;
    }
}
