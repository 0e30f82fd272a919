package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import furrow.app.text.Code;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab for each open table. The one in front may also hold the pane of its details, which is then away from its own. */
public final class TableTabs extends TabPane {
    private final Tables tables;
    private final Map<OpenTable, Tab> tabs = new HashMap<>();
    private final Map<OpenTable, TablePane> panes = new HashMap<>();
    private @Nullable DetailSplit split;
    private Consumer<TablePane> newPanes = _ -> {};
    private boolean following;

    /** {@code edit} puts a query into the editor. */
    public TableTabs(Tables tables, Activities activities, Notices notices, Consumer<Code> edit) {
        this.tables = tables;
        getStyleClass().addAll("tables", Styles.DENSE);
        setTabClosingPolicy(TabClosingPolicy.ALL_TABS);
        Runnable follow = () -> follow(table -> new TablePane(table, activities, notices, edit));
        tables.open().subscribe(follow);
        tables.selected().subscribe((_, _) -> follow.run());
        getSelectionModel().selectedItemProperty().subscribe((_, tab) -> {
            if (tab != null && !following) {
                arrangeDetails();
                tables.selected().set(Optional.of((OpenTable) tab.getUserData()));
            }
        });
    }

    /** Calls the listener with the pane of every tab that opens from now on. */
    public void onPane(Consumer<TablePane> listener) {
        newPanes = newPanes.andThen(listener);
    }

    /** The pane of the selected table. */
    public Optional<TablePane> pane() {
        return tables.selected().get().map(panes::get);
    }

    private void follow(Function<OpenTable, TablePane> newPane) {
        following = true;
        Stream.of(tabs, panes).forEach(map -> map.keySet().retainAll(tables.open()));
        getTabs().retainAll(tabs.values());
        for (OpenTable table : tables.open()) {
            if (!tabs.containsKey(table)) {
                TablePane pane = newPane.apply(table);
                newPanes.accept(pane);
                Tab tab = new Tab(table.title(), pane);
                table.onNewName(() -> tab.setText(table.title()));
                tab.setUserData(table);
                tab.setGraphic(new FontIcon(table.isResult() ? Feather.FILTER : Feather.GRID));
                tab.setOnCloseRequest(event -> {
                    event.consume();
                    tables.close(table);
                });
                tabs.put(table, tab);
                panes.put(table, pane);
                table.detail().subscribe((_, _) -> follow(newPane));
                getTabs().add(tables.open().indexOf(table), tab);
            }
        }
        // Details are worked on where they are.
        DetailSplit shown = split;
        tables.selected()
                .get()
                .map(table -> shown != null
                                && table.equals(shown.details())
                                && tabs.containsKey(shown.leader())
                                && shown.leader().detail().get().isPresent()
                        ? shown.leader()
                        : table)
                .map(tabs::get)
                .ifPresent(getSelectionModel()::select);
        arrangeDetails();
        following = false;
    }

    private void arrangeDetails() {
        Tab front = getSelectionModel().getSelectedItem();
        TablePane leader = front == null ? null : panes.get((OpenTable) front.getUserData());
        ViewState.Detail link =
                leader == null ? null : leader.table().detail().get().orElse(null);
        TablePane details = link == null
                ? null
                : tables.find(link.table())
                        .map(panes::get)
                        .filter(pane -> !pane.equals(leader))
                        .orElse(null);
        if (leader == null || link == null || details == null) {
            closeSplit();
        } else if (split == null || !split.shows(leader, details, link)) {
            closeSplit();
            Stream.of(leader, details)
                    .forEach(pane -> requireNonNull(tabs.get(pane.table())).setContent(null));
            split = new DetailSplit(
                    leader, details, link, table -> tables.selected().set(Optional.of(table)));
            requireNonNull(front).setContent(split);
        }
    }

    private void closeSplit() {
        DetailSplit closed = split;
        split = null;
        if (closed != null) {
            closed.close();
            tabs.forEach((table, tab) -> tab.setContent(panes.get(table)));
        }
    }
}
