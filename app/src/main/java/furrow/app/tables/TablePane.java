package furrow.app.tables;

import furrow.app.filter.FilterText;
import furrow.app.filter.ValuesView;
import furrow.app.grid.CellRange;
import furrow.app.grid.CopiedCells;
import furrow.app.grid.Flattening;
import furrow.app.grid.Gestures;
import furrow.app.grid.GridModel;
import furrow.app.grid.GridView;
import furrow.app.grid.Parts;
import furrow.app.look.Controls;
import furrow.app.pivot.Area;
import furrow.app.pivot.PivotPanel;
import furrow.app.text.Code;
import furrow.app.text.Figures;
import furrow.app.text.Guarded;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The contents of a tab: the grid or the chart, with the tools, the builder, the record and the query around it. */
public final class TablePane extends BorderPane {
    // The most of the pane that may be taken from the grid.
    private static final double STEPS_SHARE = 0.3;
    private static final double SIDE_SHARE = 0.4;

    private final OpenTable table;
    private final GridModel model;
    private final Activities activities;
    private final Notices notices;
    private final Consumer<Code> edit;
    private final GridView grid;
    private final Strip strip;
    private final StackPane chart = new StackPane();
    private final BooleanProperty chartBeside = new SimpleBooleanProperty();
    private final BooleanProperty building = new SimpleBooleanProperty();
    private Consumer<Flattening> flattener = _ -> {};

    // Built when first shown, so that opening a file has nothing more to wait for.
    private @Nullable PivotPanel builder;
    private @Nullable RecordView record;
    private @Nullable SelectedRows selectedRows;

    TablePane(OpenTable table, Activities activities, Notices notices, Consumer<Code> edit) {
        this.table = table;
        this.model = table.grid();
        this.activities = activities;
        this.notices = notices;
        this.edit = edit;
        grid = new GridView(model, new TableGestures());
        strip = new Strip(table, notices, grid, building);
        setTop(new VBox(strip));
        // Below, so that its coming and going moves no header away from under the pointer.
        QueryBar steps = new QueryBar(table, this::editQuery);
        steps.maxHeightProperty().bind(heightProperty().multiply(STEPS_SHARE));
        VBox foot = new VBox(new PivotTabs(table, this::startAnotherPivot), steps);

        Label empty = Controls.label("", "hint");
        empty.setMouseTransparent(true);
        model.onChange(() -> empty.setText(whyEmpty()));
        table.importing().subscribe(_ -> empty.setText(whyEmpty()));
        StackPane cells = new StackPane(grid, empty);
        Stream.of(table.charting(), chartBeside).forEach(shown -> shown.subscribe((_, _) -> arrange(cells, foot)));
        arrange(cells, foot);

        building.subscribe(open -> setLeft(open ? builder() : null));
        table.readings().recordWanted().subscribe(open -> setRight(open ? record() : null));
    }

    private void arrange(Node cells, Node foot) {
        boolean charting = table.charting().get();
        boolean both = chartBeside.get() && !charting;
        Controls.show(cells, !charting);
        Controls.show(chart, charting || both);
        if (both) {
            // With the query under the grid alone, picking in the chart does not resize the chart.
            setBottom(null);
            SplitPane split = new SplitPane(new BorderPane(cells, null, null, foot, null), chart);
            split.setDividerPositions(SIDE_SHARE);
            setCenter(Controls.styled(split, "beside"));
        } else if (!(getCenter() instanceof StackPane)) {
            if (getCenter() instanceof SplitPane split) {
                split.getItems().clear();
            }
            setCenter(new StackPane(cells, chart));
            setBottom(foot);
        }
    }

    private PivotPanel builder() {
        if (builder == null) {
            PivotPanel made = new PivotPanel(table.pivots());
            Runnable follow = () ->
                    made.show(table.asked().get().pivot(), table.asked().get().filters());
            table.asked().subscribe(_ -> follow.run());
            table.importing().subscribe((_, _) -> follow.run());
            model.onChange(follow);
            builder = atSide(made);
        }
        return builder;
    }

    private RecordView record() {
        if (record == null) {
            record = atSide(new RecordView(model, table.readings()));
        }
        return record;
    }

    private <T extends Region> T atSide(T panel) {
        panel.maxWidthProperty().bind(widthProperty().multiply(SIDE_SHARE));
        return panel;
    }

    public OpenTable table() {
        return table;
    }

    public GridView grid() {
        return grid;
    }

    /** Sets what the tab shows while its table is {@link OpenTable#charting() charting}. */
    public void setChart(Node node) {
        chart.getChildren().setAll(node);
    }

    /** Whether the chart stands beside the grid, while it does not take the grid's place. */
    public BooleanProperty chartBeside() {
        return chartBeside;
    }

    /** Adds a button to the tools for something that all tabs show or hide together. */
    public void addTool(String name, Feather icon, BooleanProperty shown) {
        // The binding is weak, so the shared property does not keep a closed tab alive.
        BooleanProperty own = new SimpleBooleanProperty();
        own.bindBidirectional(shown);
        strip.addTool(name, icon, own);
    }

    /** Sets what the buttons in the headers of nested columns do. */
    public void onFlatten(Consumer<Flattening> action) {
        flattener = action;
    }

    /** Adds a bar above the tools. */
    public void addBar(Node bar) {
        ((VBox) getTop()).getChildren().addFirst(bar);
    }

    /** What the details of this table follow. */
    SelectedRows selectedRows() {
        if (selectedRows == null) {
            selectedRows = new SelectedRows(model, activities, notices);
        }
        return selectedRows;
    }

    Strip strip() {
        return strip;
    }

    /** Whether the group and pivot builder is open. */
    BooleanProperty building() {
        return building;
    }

    /** Opens the builder with one more key. */
    void groupBy(String column, Area area) {
        building.set(true);
        builder().add(column, area);
    }

    void startAnotherPivot() {
        table.pivots().startAnother();
        building.set(true);
    }

    void editQuery() {
        table.shownQuery().handTo(edit);
    }

    void listValues(int column) {
        table.charting().set(false);
        model.focus(model.selection().row(), column, false);
        table.clicks()
                .values(model.name(column))
                .ifPresentOrElse(
                        values -> {
                            ValuesView view = new ValuesView(values);
                            Parts.popOver(view, grid, grid.filterBoundsOf(column))
                                    .setOnHidden(_ -> view.close());
                        },
                        () -> notices.tell("The values can be listed "
                                + (table.earlier().get() ? "at the last step" : "as soon as the table is imported")));
    }

    void copy(boolean withNames, boolean exact) {
        if (model.rows() == 0 || model.columns() == 0) {
            return;
        }
        CellRange range = model.selection().range();
        String size = Figures.size(range.rows(), range.columns());
        model.sheet()
                .ifPresent(sheet -> activities.start(
                        "Copy " + size,
                        CopiedCells.of(sheet, range, model.selectedPositions(), withNames, exact),
                        cells -> {
                            cells.putOn(Clipboard.getSystemClipboard());
                            notices.tell("Copied " + size + Guarded.note(cells.guarded(), "Copy Exact Characters"));
                        },
                        notices::report));
    }

    private String whyEmpty() {
        if (model.rows() > 0 && model.columns() > 0) {
            return "";
        }
        if (table.importing().get() || model.sheet().isEmpty()) {
            return "Reading…";
        }
        return model.rows() > 0
                ? "All columns are hidden"
                : table.query().get().isEmpty() ? "No rows" : "No rows match the filters";
    }

    private final class TableGestures implements Gestures {
        @Override
        public void sort(int column, boolean adding) {
            table.clicks().cycleSort(model.name(column), adding);
        }

        @Override
        public void filter(String column, String typed, boolean amending) {
            table.clicks().filter(column, typed, amending);
        }

        @Override
        public String examples(int column) {
            return FilterText.examples(model.type(column));
        }

        @Override
        public void listValues(int column) {
            TablePane.this.listValues(column);
        }

        @Override
        public boolean flattens() {
            return table.showsOwnRows();
        }

        @Override
        public void flatten(Flattening way) {
            flattener.accept(way);
        }

        @Override
        public void open() {
            if (table.shown().get().pivot().groups()) {
                table.pivots().drill();
            } else {
                table.readings().recordWanted().set(true);
            }
        }

        @Override
        public void fold(long row) {
            table.pivots().fold(row);
        }

        @Override
        public void foldColumns(int column, int depth) {
            table.pivots().foldColumns(column, depth);
        }

        @Override
        public boolean carry(int column, Point2D pointer, boolean drop) {
            return building.get()
                    && table.pivots()
                            .itemOf(column)
                            .filter(item -> builder().carry(item, pointer, drop))
                            .isPresent();
        }
    }
}
