package furrow.app.chart;

import static furrow.app.actions.Action.Menu.CHART;
import static java.util.Objects.requireNonNull;

import furrow.app.actions.Actions;
import furrow.app.tables.OpenTable;
import furrow.app.tables.TablePane;
import furrow.app.tables.Tables;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.stage.FileChooser;

/** The chart of each open table, and the actions on the selected one. */
public final class Charts {
    private final Session session;
    private final Tables tables;
    private final Activities activities;
    private final Notices notices;
    private final Map<OpenTable, ObjectProperty<ChartState>> states = new HashMap<>();
    private final Map<OpenTable, ChartView> views = new HashMap<>();

    public Charts(Session session, Tables tables, Activities activities, Notices notices) {
        this.session = session;
        this.tables = tables;
        this.activities = activities;
        this.notices = notices;
        tables.open()
                .subscribe(() ->
                        Stream.of(states, views).forEach(map -> map.keySet().retainAll(tables.open())));
    }

    /** Read it to save a table's chart, and set it to restore one, also while the table is still being imported. */
    public ObjectProperty<ChartState> state(OpenTable table) {
        return states.computeIfAbsent(table, _ -> new SimpleObjectProperty<>(ChartState.NONE));
    }

    /** Gives a tab its chart. It is built when first shown, so that opening a file has nothing more to wait for. */
    public void attach(TablePane pane) {
        OpenTable table = pane.table();
        table.charting().subscribe(charting -> {
            if (charting && !views.containsKey(table)) {
                ChartView view =
                        new ChartView(new ChartModel(table, state(table), session, activities), this::askToExport);
                views.put(table, view);
                pane.setChart(view);
            }
        });
    }

    /** What the selected table's chart shows, in a line, once it is drawn. */
    public Optional<String> caption() {
        return drawn().flatMap(view -> view.model().plot().get()).map(Plot::caption);
    }

    public void addActions(Actions actions) {
        for (Kind kind : Kind.values()) {
            actions.add(
                    "chartKind." + kind.id(),
                    kind.label() + (kind == Kind.HISTOGRAM ? "" : " Chart"),
                    CHART,
                    "Shortcut+Shift+" + (kind.ordinal() + 1),
                    tables.selected()::get,
                    table -> show(table, kind));
        }
        actions.add(
                "chartZoom.in",
                "Zoom Chart In",
                CHART,
                "Shortcut+Shift+Period",
                this::drawn,
                view -> view.plot().zoomIn(true));
        actions.add(
                "chartZoom.out",
                "Zoom Chart Out",
                CHART,
                "Shortcut+Shift+Comma",
                this::drawn,
                view -> view.plot().zoomIn(false));
        actions.add(
                "chartZoom.all",
                "Show Whole Chart",
                CHART,
                "Shortcut+Shift+0",
                this::drawn,
                view -> view.model().showAll());
        Supplier<Optional<ChartModel>> brushed = () -> drawn().map(ChartView::model)
                .filter(model -> model.brush().get().isPresent());
        actions.add(
                "chartBrush.filter",
                "Filter by Picked Rows",
                CHART,
                "Shortcut+Shift+5",
                brushed,
                ChartModel::filterByBrush);
        actions.add(
                "chartBrush.zoom", "Zoom to Picked Rows", CHART, "Shortcut+Shift+6", brushed, ChartModel::zoomToBrush);
        actions.add(
                "chartExport.png", "Export Chart as PNG…", CHART, "Shortcut+Shift+X", this::drawn, _ -> askToExport());
    }

    /** Saves the selected table's chart as it is drawn. */
    public void export(Path file) {
        drawn().map(view -> Png.of(view.plot().picture()))
                .ifPresent(png -> activities.start(
                        "Export " + file.getFileName(),
                        _ -> png.write(file),
                        written -> notices.tell("Saved " + written.getFileName()),
                        notices::report));
    }

    private void show(OpenTable table, Kind kind) {
        table.charting().set(true);
        ChartView view = requireNonNull(views.get(table));
        view.model().choose(kind);
        view.plot().requestFocus();
    }

    private void askToExport() {
        drawn().ifPresent(view -> {
            FileChooser chooser = new FileChooser();
            chooser.setTitle("Export Chart");
            chooser.setInitialFileName("chart.png");
            chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("PNG picture", "*.png"));
            File file = chooser.showSaveDialog(view.getScene().getWindow());
            if (file != null) {
                export(file.toPath());
            }
        });
    }

    private Optional<ChartView> drawn() {
        return tables.selected()
                .get()
                .map(views::get)
                .filter(view -> view.model().plot().get().isPresent());
    }
}
