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
import furrow.engine.io.AtomicFile;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** The chart of each open table, and the actions on the selected one. */
public final class Charts implements AutoCloseable {
    private static final String SVG = ".svg";
    private static final String PNG = ".png";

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
        tables.open().subscribe(() -> keepOnly(tables.open()));
    }

    /** Read it to save a table's chart, and set it to restore one, also while the table is still being imported. */
    public ObjectProperty<ChartState> state(OpenTable table) {
        return states.computeIfAbsent(table, _ -> {
            ObjectProperty<ChartState> state = new SimpleObjectProperty<>(ChartState.NONE);
            table.onRename(newName -> state.set(state.get().renamed(newName)));
            return state;
        });
    }

    /** Gives a tab its chart. It is built when first shown, so that opening a file has nothing more to wait for. */
    public void attach(TablePane pane) {
        OpenTable table = pane.table();
        BooleanProperty beside = pane.chartBeside();
        state(table).subscribe(state -> beside.set(state.has(ChartState.Option.BESIDE_GRID)));
        beside.subscribe((_, on) -> {
            if (on != state(table).get().has(ChartState.Option.BESIDE_GRID)) {
                toggleBeside(table);
            }
        });
        pane.addTool("Chart beside the grid", Feather.SIDEBAR, beside);
        Runnable build = () -> {
            if ((table.charting().get() || beside.get()) && !views.containsKey(table)) {
                ChartView view = new ChartView(
                        new ChartModel(table, state(table), session, activities, notices),
                        this::copy,
                        () -> askToExport(PNG),
                        () -> askToExport(SVG));
                views.put(table, view);
                pane.setChart(view);
            }
        };
        Stream.of(table.charting(), beside).forEach(shown -> shown.subscribe(_ -> build.run()));
    }

    /** What the selected table's chart shows, in a line, once it is drawn for its present zoom. */
    public Optional<String> caption() {
        return drawn().map(ChartView::model)
                .filter(model -> !model.isZooming())
                .flatMap(model -> model.plot().get())
                .map(Plot::summary);
    }

    public void addActions(Actions actions) {
        for (Kind kind : Kind.values()) {
            String keys = kind.compareTo(Kind.SCATTER) <= 0 ? "Shortcut+Shift+" + (kind.ordinal() + 1) : "";
            actions.add(
                    "chartKind." + kind.id(),
                    kind.title(),
                    CHART,
                    keys,
                    tables.selected()::get,
                    table -> show(table, kind));
        }
        actions.add(
                "chartView.beside",
                "Chart Beside the Grid",
                CHART,
                "Shortcut+Shift+7",
                tables.selected()::get,
                this::toggleBeside);
        actions.add(
                "chartView.options",
                "Chart Titles and Options",
                CHART,
                "Shortcut+Shift+8",
                this::drawn,
                ChartView::toggleOptions);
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
        Supplier<Optional<ChartModel>> picked = () ->
                drawn().map(ChartView::model).filter(model -> model.pick().get().isPresent());
        actions.add(
                "chartBrush.filter",
                "Filter by Picked Rows",
                CHART,
                "Shortcut+Shift+5",
                picked,
                ChartModel::filterByPick);
        actions.add(
                "chartBrush.zoom", "Zoom to Picked Rows", CHART, "Shortcut+Shift+6", picked, ChartModel::zoomToPick);
        actions.add("chartExport.copy", "Copy Chart", CHART, "Shortcut+Shift+9", this::drawn, _ -> copy());
        actions.add(
                "chartExport.png",
                "Export Chart as PNG…",
                CHART,
                "Shortcut+Shift+X",
                this::drawn,
                _ -> askToExport(PNG));
        actions.add("chartExport.svg", "Export Chart as SVG…", CHART, "", this::drawn, _ -> askToExport(SVG));
    }

    /** Saves the selected table's chart: as SVG if the file is named so, else as PNG. */
    public void export(Path file) {
        drawn().map(view -> view.plot().picture().forExport()).ifPresent(picture -> {
            Supplier<byte[]> bytes;
            if (file.toString().toLowerCase(Locale.ROOT).endsWith(SVG)) {
                byte[] text = Svg.of(picture);
                bytes = () -> text;
            } else {
                bytes = Png.of(Png.snapshot(picture))::bytes;
            }
            activities.start(
                    "Export " + file.getFileName(),
                    _ -> {
                        AtomicFile.write(file, out -> out.write(bytes.get()));
                        return file;
                    },
                    written -> notices.tell("Saved " + written.getFileName()),
                    notices::report);
        });
    }

    @Override
    public void close() {
        keepOnly(List.of());
    }

    private void keepOnly(List<OpenTable> open) {
        views.forEach((table, view) -> {
            if (!open.contains(table)) {
                view.model().close();
            }
        });
        Stream.of(states, views).forEach(map -> map.keySet().retainAll(open));
    }

    private void copy() {
        drawn().ifPresent(view -> {
            Clipboard.getSystemClipboard()
                    .setContent(Map.of(
                            DataFormat.IMAGE, Png.snapshot(view.plot().picture().forExport())));
            notices.tell("Copied the chart");
        });
    }

    private void show(OpenTable table, Kind kind) {
        state(table).set(kind.takingOver(state(table).get()));
        if (!state(table).get().has(ChartState.Option.BESIDE_GRID)) {
            table.charting().set(true);
        }
        requireNonNull(views.get(table)).plot().requestFocus();
    }

    private void toggleBeside(OpenTable table) {
        ChartState now = state(table).get();
        boolean beside = !now.has(ChartState.Option.BESIDE_GRID);
        state(table).set(now.with(draft -> draft.set(ChartState.Option.BESIDE_GRID, beside)));
        if (beside) {
            table.charting().set(false);
        }
    }

    private void askToExport(String extension) {
        drawn().ifPresent(view -> {
            FileChooser chooser = new FileChooser();
            chooser.setTitle("Export Chart");
            chooser.setInitialFileName("chart" + extension);
            chooser.getExtensionFilters()
                    .add(new FileChooser.ExtensionFilter(
                            extension.equals(SVG) ? "SVG drawing" : "PNG picture", "*" + extension));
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
