package furrow.app.pivot;

import furrow.app.filter.Filter;
import furrow.app.grid.ColumnPicker;
import furrow.app.look.Controls;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The builder beside the grid: the pivot's name, its four areas, and the table's columns. Each change runs at once. */
public final class PivotPanel extends VBox {
    private static final double FIELDS_SHARE = 0.26;

    private final PivotOwner owner;
    private final TextField name = new TextField();
    private final HBox naming = Controls.styled(new HBox(), "naming");
    private final VBox sections = Controls.styled(new VBox(), "sections");
    private final Drags drags;
    private final Fields fields;
    private Table source = new Table(List.of(), List.of());
    private Pivot pivot = Pivot.NONE;
    private List<Filter> filters = List.of();

    public PivotPanel(PivotOwner owner) {
        this.owner = owner;
        getStyleClass().add("pivot");
        setAccessibleText("Group and pivot builder");
        name.setPromptText("Name this pivot to keep it");
        name.setAccessibleText("Name of the pivot");
        name.setOnAction(_ -> rename());
        name.focusedProperty().subscribe((_, focused) -> Platform.runLater(focused ? () -> {} : this::rename));
        HBox.setHgrow(name, Priority.ALWAYS);
        naming.getChildren().addAll(name, Entries.button("New pivot", Feather.FILE_PLUS, owner::startAnother));
        ScrollPane areas = new ScrollPane(sections);
        areas.setFitToWidth(true);
        areas.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        areas.setMinHeight(0);
        getChildren().addAll(naming, areas);
        drags = new Drags(
                this,
                areas,
                (area, item) -> area.takes(listed(), item),
                (item, place) -> put(item, place.area(), place.index()));
        fields = new Fields(drags, column -> add(column, Area.usualFor(typeOf(column))));
        fields.prefHeightProperty().bind(heightProperty().multiply(FIELDS_SHARE));
        fields.minHeightProperty().bind(fields.prefHeightProperty());
        setMinHeight(0);
        VBox.setVgrow(fields, Priority.ALWAYS);
        getChildren().add(2, fields);
        rebuild();
    }

    /** Shows a pivot, and the filters on the rows that it groups. */
    public void show(Pivot shown, List<Filter> rowFilters) {
        Table table = owner.source().orElse(source);
        // Until there is something to group by, the builder alone knows of the columns in its Filters.
        Pivot next = shown.groups() || pivot.groups() ? shown : pivot;
        if (!next.equals(pivot) || !rowFilters.equals(filters) || !table.equals(source)) {
            pivot = next;
            filters = rowFilters;
            if (!table.equals(source)) {
                source = table;
                fields.show(table);
            }
            rebuild();
        }
    }

    /** Adds a column at the end of an area. */
    public void add(String column, Area area) {
        put(Area.Item.of(column), area, Integer.MAX_VALUE);
    }

    /** Shows a dragged item at a point of the screen, or drops it there. Tells whether that is over the builder. */
    public boolean carry(Area.Item item, Point2D pointer, boolean drop) {
        return drags.carry(item, pointer, drop);
    }

    private void put(Area.Item item, Area area, int place) {
        change(area.put(listed(), item, typeOf(item.column()), place));
    }

    /** The pivot with all columns that are filtered among its Filters, also those whose headers did it. */
    private Pivot listed() {
        return pivot.withFilters(
                Stream.concat(pivot.filters().stream(), filters.stream().map(Filter::column))
                        .filter(column -> !column.isEmpty())
                        .distinct()
                        .toList());
    }

    private void change(Pivot next) {
        boolean onlyCounts = next.rows().isEmpty()
                && next.columns().isEmpty()
                && next.measures().equals(List.of(Measure.COUNT));
        pivot = onlyCounts || !next.groups() ? Pivot.NONE.withFilters(next.filters()) : next;
        rebuild();
        owner.change(pivot);
    }

    private void rename() {
        if (pivot.groups() && !name.getText().strip().equals(pivot.name())) {
            owner.rename(name.getText().strip());
            name.setText(pivot.name());
        }
    }

    private void rebuild() {
        name.setText(pivot.name());
        naming.setDisable(!pivot.groups());
        Pivot now = listed();
        VBox filtering = area(Area.FILTERS, "Add a filter", filterEntries(now));
        filters.stream()
                .filter(filter -> filter.column().isEmpty())
                .forEach(filter ->
                        filtering.getChildren().add(Entries.condition(filter, () -> owner.dropFilter(filter, pivot))));
        VBox values = area(Area.VALUES, "Add a measure", measureEntries());
        if (!pivot.measures().isEmpty() && !pivot.measures().contains(Measure.COUNT)) {
            Runnable count =
                    () -> change(pivot.withMeasures(Stream.concat(pivot.measures().stream(), Stream.of(Measure.COUNT))
                            .toList()));
            List<Node> heading = ((HBox) values.getChildren().getFirst()).getChildren();
            heading.add(heading.size() - 1, Entries.button("Add the count of rows", Feather.HASH, count));
        }
        HBox totals = Controls.styled(
                new HBox(
                        tick("Totals", pivot.totals(), on -> change(pivot.withTotals(on, pivot.subtotals()))),
                        tick("Subtotals", pivot.subtotals(), on -> change(pivot.withTotals(pivot.totals(), on)))),
                "totals");
        Controls.show(totals, pivot.groups());
        sections.getChildren()
                .setAll(
                        filtering,
                        area(Area.ROWS, "Add a row key", keyEntries(Area.ROWS)),
                        area(Area.COLUMNS, "Add a column key", keyEntries(Area.COLUMNS)),
                        values,
                        totals);
    }

    private VBox area(Area area, String action, List<HBox> entries) {
        HBox heading = Controls.styled(new HBox(new Label(area.name()), Controls.spacer()), "heading");
        Runnable pick = () ->
                new ColumnPicker(source, null, position -> add(source.names().get(position), area)).showUnder(heading);
        heading.getChildren().add(Entries.button(action, Feather.PLUS, pick));
        VBox box = Controls.styled(new VBox(heading), "area");
        box.setAccessibleText(area.name());
        box.getChildren().addAll(entries);
        if (entries.isEmpty() && !(area == Area.FILTERS && (pivot.groups() || !filters.isEmpty()))) {
            box.getChildren().add(Controls.label(invitation(area), "empty"));
        }
        for (int index = 0; index < entries.size(); index++) {
            Area.Item item = Area.Item.of(listed(), area, index);
            drags.offer(entries.get(index).getChildren().getFirst(), () -> Optional.of(item));
        }
        drags.locate(area, box, List.copyOf(entries));
        return box;
    }

    private static String invitation(Area area) {
        return "Drag a column here "
                + switch (area) {
                    case FILTERS -> "to filter by it";
                    case ROWS -> "to group by it";
                    case COLUMNS -> "to pivot by it";
                    case VALUES -> "to sum it up";
                };
    }

    private List<HBox> filterEntries(Pivot now) {
        List<HBox> entries = new ArrayList<>();
        for (String column : now.filters()) {
            Optional<Filter> set = filters.stream()
                    .filter(filter -> filter.column().equals(column))
                    .findFirst();
            Pivot rest = Area.FILTERS.remove(now, entries.size());
            entries.add(Entries.filter(column, set.map(Filter::typed).orElse(""), typeOf(column), owner, () -> {
                pivot = rest;
                set.ifPresentOrElse(filter -> owner.dropFilter(filter, rest), () -> change(rest));
            }));
        }
        return entries;
    }

    private List<HBox> keyEntries(Area area) {
        boolean across = area == Area.COLUMNS;
        List<Key> keys = pivot.keys(across);
        return IntStream.range(0, keys.size())
                .mapToObj(at -> Entries.key(
                        keys.get(at),
                        typeOf(keys.get(at).column()),
                        key -> change(pivot.withKeys(across, Area.replaced(keys, at, key))),
                        () -> change(area.remove(pivot, at))))
                .toList();
    }

    private List<HBox> measureEntries() {
        List<Measure> measures = pivot.measures();
        return IntStream.range(0, measures.size())
                .mapToObj(at -> Entries.measure(
                        measures.get(at),
                        typeOf(measures.get(at).column()),
                        measure -> change(pivot.withMeasures(Area.replaced(measures, at, measure))),
                        () -> change(Area.VALUES.remove(pivot, at))))
                .toList();
    }

    private static CheckBox tick(String title, boolean on, Consumer<Boolean> changed) {
        CheckBox box = new CheckBox(title);
        box.setSelected(on);
        box.setOnAction(_ -> changed.accept(box.isSelected()));
        return box;
    }

    private DataType typeOf(String column) {
        int position = source.position(column);
        return position < 0 ? DataType.TEXT : source.column(position).type();
    }
}
