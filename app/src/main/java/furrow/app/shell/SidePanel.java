package furrow.app.shell;

import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The tables' tabs, with room at their right for a panel about the selected table. */
public final class SidePanel extends BorderPane {
    /** The most that each of the two panels takes from the tabs. */
    private static final double PANEL_SHARE = 1.0 / 3;

    private final Tables tables;
    private final BorderPane inner;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final Map<OpenTable, Node> panels = new HashMap<>();
    private @Nullable Function<OpenTable, Node> newPanel;

    SidePanel(Node tabs, Tables tables) {
        inner = new BorderPane(tabs);
        setCenter(inner);
        Stream.of(this, inner).forEach(pane -> pane.rightProperty().subscribe(this::limit));
        this.tables = tables;
        tables.open().subscribe(() -> panels.keySet().retainAll(tables.open()));
        tables.selected().subscribe((_, _) -> follow());
        shown.subscribe((_, _) -> follow());
    }

    /** A table's panel is made when it is first shown, and is in the scene only while it is shown. */
    public void setPanels(Function<OpenTable, Node> maker) {
        newPanel = maker;
        follow();
    }

    /** Puts a panel, or none, between the tabs and the other panel. */
    void setInner(@Nullable Node panel) {
        inner.setRight(panel);
    }

    public BooleanProperty shown() {
        return shown;
    }

    private void limit(@Nullable Node panel) {
        if (panel instanceof Region region) {
            region.maxWidthProperty().bind(widthProperty().multiply(PANEL_SHARE));
        }
    }

    private void follow() {
        Function<OpenTable, Node> maker = newPanel;
        Optional<OpenTable> table = tables.selected().get();
        setRight(maker != null && shown.get() && table.isPresent() ? panels.computeIfAbsent(table.get(), maker) : null);
    }
}
