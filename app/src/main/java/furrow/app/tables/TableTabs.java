package furrow.app.tables;

import atlantafx.base.theme.Styles;
import furrow.app.text.Code;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab for each open table. */
public final class TableTabs extends TabPane {
    private final Tables tables;
    private final Map<OpenTable, Tab> tabs = new HashMap<>();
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
                tables.selected().set(Optional.of((OpenTable) tab.getUserData()));
            }
        });
    }

    /** Calls the listener with the pane of every tab that opens from now on. */
    public void onPane(Consumer<TablePane> listener) {
        newPanes = newPanes.andThen(listener);
    }

    /** The contents of the selected tab. */
    public Optional<TablePane> pane() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem()).map(tab -> (TablePane) tab.getContent());
    }

    private void follow(Function<OpenTable, TablePane> newPane) {
        following = true;
        tabs.keySet().retainAll(tables.open());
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
                getTabs().add(tables.open().indexOf(table), tab);
            }
        }
        tables.selected().get().map(tabs::get).ifPresent(getSelectionModel()::select);
        following = false;
    }
}
