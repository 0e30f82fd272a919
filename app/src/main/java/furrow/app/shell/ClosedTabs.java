package furrow.app.shell;

import furrow.app.chart.ChartState;
import furrow.app.chart.Charts;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.tables.ViewState;
import furrow.app.workspace.Workspace;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;

/** What clicks had made of the tables that have no tab now. It returns when a table is shown again. */
final class ClosedTabs implements Tables.Views {
    private final Tables tables;
    private final Charts charts;
    private final SequencedMap<String, Workspace.Tab> closed = new LinkedHashMap<>();

    /** The tabs that the user did not close: their tables could not be made. */
    private final SequencedMap<String, Workspace.Tab> dormant = new LinkedHashMap<>();

    ClosedTabs(Tables tables, Charts charts) {
        this.tables = tables;
        this.charts = charts;
        tables.setViews(this);
    }

    List<Workspace.Tab> closed() {
        return List.copyOf(closed.values());
    }

    List<Workspace.Tab> dormant() {
        return List.copyOf(dormant.values());
    }

    /** The table whose tab was closed last. */
    Optional<String> newest() {
        return closed.sequencedKeySet().reversed().stream().findFirst();
    }

    void reset(List<Workspace.Tab> tabs) {
        dormant.clear();
        closed.clear();
        tabs.forEach(tab -> closed.put(tab.table(), tab));
    }

    void putToSleep(Workspace.Tab tab) {
        dormant.put(tab.table(), tab);
    }

    /** Opens the dormant tabs of these tables. */
    void wake(Collection<String> made) {
        for (Workspace.Tab tab : dormant()) {
            if (made.contains(tab.table())) {
                OpenTable table = tables.tab(tab.table());
                if (tables.selected().get().isEmpty()) {
                    tables.selected().set(Optional.of(table));
                }
            }
        }
    }

    @Override
    public boolean closing(OpenTable table) {
        ViewState view = table.state();
        ChartState chart = charts.state(table).get();
        closed.putLast(table.name(), viewOf(table));
        return view.rows().pivot().groups()
                || !view.pivots().isEmpty()
                || !view.rows().filters().isEmpty()
                || !chart.equals(ChartState.NONE);
    }

    @Override
    public void opened(OpenTable table) {
        Workspace.Tab tab = closed.containsKey(table.name()) ? closed.get(table.name()) : dormant.get(table.name());
        forget(table.name());
        if (tab != null) {
            table.restore(tab.view());
            charts.state(table).set(tab.chart());
        }
    }

    @Override
    public Consumer<String> viewOf(String name) {
        Optional<Workspace.Tab> view =
                tables.find(name).map(this::viewOf).or(() -> Optional.ofNullable(closed.get(name)));
        return heir -> view.ifPresent(tab -> closed.put(heir, new Workspace.Tab(heir, tab.view(), tab.chart(), false)));
    }

    private Workspace.Tab viewOf(OpenTable table) {
        return new Workspace.Tab(
                table.name(), table.state(), charts.state(table).get(), false);
    }

    @Override
    public void forget(String name) {
        closed.remove(name);
        dormant.remove(name);
    }
}
