package furrow.app.chart;

import furrow.app.tables.OpenTable;
import furrow.app.tables.SelectedRows;
import furrow.app.text.QueryText;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.table.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One table's chart: what is asked for, the plot that the engine made of it, and what is picked. It belongs to the window's thread. */
final class ChartModel {
    private final OpenTable table;
    private final ObjectProperty<ChartState> state;
    private final ChartedRows rows;
    private final SelectedRows selection;
    private final Guesses guesses;
    private final Plotter plotter;
    private final ObjectProperty<Optional<Request>> request = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Plot.Pick>> pick = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Map<String, String>> titles = new SimpleObjectProperty<>(Map.of());
    private Optional<ChartedRows.Rows> seen = Optional.empty();
    private int width;
    private int height;
    private double scale = 1;

    ChartModel(
            OpenTable table,
            ObjectProperty<ChartState> state,
            Session session,
            Activities activities,
            Notices notices) {
        this.table = table;
        this.state = state;
        rows = new ChartedRows(table);
        selection = new SelectedRows(table.grid(), activities, notices);
        guesses = new Guesses(session, activities, this::refresh);
        plotter = new Plotter(
                session,
                activities,
                asked -> rows.get().map(ChartedRows.Rows::table).equals(Optional.of(asked)));
        rows.onChange(() -> {
            if (!rows.get().equals(seen)) {
                refresh();
            }
        });
        rows.onFilterRemoved(() -> pick.set(Optional.empty()));
        plotter.plot().subscribe((before, now) -> {
            if (before.isEmpty() || now.isEmpty() || !before.get().hasThePlacesOf(now.get())) {
                letGo();
            }
        });
        state.subscribe((_, _) -> refresh());
        table.charting().subscribe((_, _) -> refresh());
    }

    /** The chart as it is shown, with its columns chosen, and without its titles. */
    ReadOnlyObjectProperty<Optional<Request>> request() {
        return request;
    }

    ReadOnlyObjectProperty<Optional<Plot>> plot() {
        return plotter.plot();
    }

    /** Why there is no plot. */
    ReadOnlyStringProperty message() {
        return plotter.message();
    }

    ReadOnlyObjectProperty<Map<String, String>> titles() {
        return titles;
    }

    ReadOnlyObjectProperty<Optional<Plot.Pick>> pick() {
        return pick;
    }

    /** The rows that are selected in the grid beside the chart. */
    ReadOnlyObjectProperty<List<Map<String, @Nullable String>>> selectedRows() {
        return selection.rows();
    }

    /** Whether the plot is still that of an earlier zoom. */
    boolean isZooming() {
        return plot().get()
                .flatMap(shown -> request.get().filter(asked -> !shown.isZoomedAs(asked.state())))
                .isPresent();
    }

    /** Sets the size of the picture in points, and how many pixels the screen has for each. */
    void resize(int newWidth, int newHeight, double newScale) {
        if (newWidth != width || newHeight != height || newScale != scale) {
            width = newWidth;
            height = newHeight;
            scale = newScale;
            refresh();
        }
    }

    /** Changes how the chart looks at its columns. Those that are Furrow's to choose stay so. */
    void change(Consumer<ChartState.Draft> changes) {
        state.set(state.get().with(changes));
    }

    /** Changes the columns, starting from those that are shown. */
    void changeColumns(Consumer<ChartState.Draft> changes) {
        request.get()
                .ifPresent(shown -> state.set(shown.state().with(draft -> {
                    draft.stacking = state.get().stacking();
                    draft.titles.putAll(state.get().titles());
                    draft.set(ChartState.Option.BESIDE_GRID, state.get().has(ChartState.Option.BESIDE_GRID));
                    changes.accept(draft);
                })));
    }

    void choose(Kind kind) {
        state.set(kind.takingOver(state.get()));
    }

    /** Hides a series or shows it again; or shows it alone. */
    void toggle(Series series, boolean alone) {
        Set<String> hidden = new LinkedHashSet<>(state.get().hidden());
        if (alone) {
            plot().get().ifPresent(shown -> shown.series().forEach(one -> hidden.add(one.name())));
        }
        if (!hidden.remove(series.name())) {
            hidden.add(series.name());
        }
        change(draft -> draft.hidden = List.copyOf(hidden));
    }

    /** Scales the view about a place, given in shares of the axes. */
    void zoom(double factor, double x, double y) {
        look(zoom -> zoom.scaled(factor, x, y));
    }

    void pan(double x, double y) {
        look(zoom -> zoom.moved(x, y));
    }

    void zoomToPick() {
        pick.get().ifPresent(picked -> look(zoom -> zoom.to(picked.brush())));
    }

    /** Takes back the zoom; or if there is none, shows the hidden series. */
    void showAll() {
        letGo();
        change(
                request.get().filter(Request::isZoomed).isPresent()
                        ? ChartState.Draft::unzoom
                        : draft -> draft.hidden = List.of());
    }

    void pick(int panel, Area area) {
        pick.set(plot().get()
                .filter(shown -> !isZooming() && panel < shown.panels().size())
                .flatMap(shown -> shown.pick(panel, area)));
    }

    void letGo() {
        pick.set(Optional.empty());
        showPickInGrid();
    }

    /** If the grid is beside the chart, has it show just the picked rows. */
    void showPickInGrid() {
        rows.filterGrid(pick.get()
                .filter(_ -> isBesideGrid())
                .map(picked -> QueryText.all(picked.conditions()))
                .orElse(""));
    }

    void filterByPick() {
        pick.get().filter(picked -> !picked.conditions().isEmpty()).ifPresent(picked -> {
            pick.set(Optional.empty());
            rows.release();
            table.addFilter(QueryText.all(picked.conditions()));
            change(ChartState.Draft::unzoom);
            refresh();
        });
    }

    void close() {
        rows.release();
    }

    private boolean isBesideGrid() {
        return state.get().has(ChartState.Option.BESIDE_GRID)
                && !table.charting().get();
    }

    private void look(Function<Zoom, Consumer<ChartState.Draft>> gesture) {
        plot().get()
                .ifPresent(shown ->
                        request.get().ifPresent(asked -> change(gesture.apply(new Zoom(shown, asked.state())))));
    }

    private void refresh() {
        if (!titles.get().equals(state.get().titles())) {
            titles.set(state.get().titles());
        }
        seen = rows.get();
        Optional<Request> wanted = seen.filter(_ -> (table.charting().get() || isBesideGrid()) && width > 0)
                .flatMap(this::requestFor);
        selection.watch(wanted.filter(_ -> isBesideGrid())
                .map(shown -> shown.state().columns())
                .orElse(List.of()));
        if (wanted.isPresent() && wanted.equals(request.get())) {
            return;
        }
        plotter.ask(wanted);
        request.set(wanted);
        if (isZooming()) {
            letGo();
        }
        if (seen.isEmpty()) {
            plotter.message().set("The chart appears when all rows are read");
        }
        // What was chosen for the user is stored too, but never in place of columns that the table lacks for now. A
        // pivot's chart goes on following the pivot.
        wanted.filter(_ -> state.get().x().isEmpty()).ifPresent(shown -> {
            if (shown.pivot().isPivot()) {
                change(draft -> draft.kind = shown.state().kind());
            } else {
                changeColumns(_ -> {});
            }
        });
    }

    private Optional<Request> requestFor(ChartedRows.Rows shown) {
        Table plain = shown.table();
        int focused = table.grid().focusedPosition();
        WholeScales scales = request.get()
                .map(Request::scales)
                .filter(known -> known.areOf(plain))
                .orElseGet(() -> new WholeScales(plain));
        ChartState wanted = state.get().with(draft -> {
            draft.titles.clear();
            draft.set(ChartState.Option.BESIDE_GRID, false);
        });
        String name =
                focused < 0 || focused >= plain.width() ? "" : plain.names().get(focused);
        return guesses.complete(new Choices(plain, shown.pivot(), name, ""), wanted)
                .map(complete ->
                        new Request(plain, shown.pivot(), complete, width, height, scale, shown.zone(), scales));
    }
}
