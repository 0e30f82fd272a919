package furrow.app.pivot;

import furrow.app.grid.ColumnPicker;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The builder beside the grid: lists of row keys, column keys and measures. Each change runs at once. */
public final class PivotPanel extends ScrollPane {
    private static final String EACH_VALUE = "each value";

    private final Supplier<Optional<Table>> source;
    private final Consumer<Pivot> changed;
    private final VBox sections = Controls.styled(new VBox(), "sections");
    private Pivot pivot = Pivot.NONE;

    /** The source is the table before it is grouped, for its names and types. */
    public PivotPanel(Supplier<Optional<Table>> source, Consumer<Pivot> changed) {
        this.source = source;
        this.changed = changed;
        getStyleClass().add("pivot");
        setAccessibleText("Group and pivot builder");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setContent(sections);
        rebuild();
    }

    public void show(Pivot shown) {
        if (!shown.equals(pivot)) {
            pivot = shown;
            rebuild();
        }
    }

    /** Adds a column to the keys down the side, or to those across the top. */
    public void addKey(String column, boolean across) {
        // Nearly every timestamp is a value of its own.
        Key key = new Key(column, typeOf(column).isTimestamp() ? "1 hour" : "");
        List<Measure> measures = pivot.groups() ? pivot.measures() : List.of(Measure.COUNT);
        change(
                across
                        ? new Pivot(pivot.rows(), with(pivot.columns(), key), measures)
                        : new Pivot(with(pivot.rows(), key), pivot.columns(), measures));
    }

    /** Adds the most usual measure of a column that is not there yet. */
    private void addMeasure(String column) {
        Measure.functions(typeOf(column)).stream()
                .map(function -> new Measure(function, column))
                .filter(measure -> !pivot.measures().contains(measure))
                .findFirst()
                .ifPresent(this::add);
    }

    private void add(Measure measure) {
        change(new Pivot(pivot.rows(), pivot.columns(), with(pivot.measures(), measure)));
    }

    private void change(Pivot next) {
        boolean onlyCounts = next.equals(new Pivot(List.of(), List.of(), List.of(Measure.COUNT)));
        show(onlyCounts && pivot.groups() ? Pivot.NONE : next);
        changed.accept(pivot);
    }

    private void rebuild() {
        List<Node> nodes = new ArrayList<>();
        nodes.add(heading("ROWS", "Add a row key", column -> addKey(column, false)));
        nodes.addAll(entries(pivot.rows(), this::key, keys -> new Pivot(keys, pivot.columns(), pivot.measures())));
        nodes.add(heading("COLUMNS", "Add a column key", column -> addKey(column, true)));
        nodes.addAll(entries(pivot.columns(), this::key, keys -> new Pivot(pivot.rows(), keys, pivot.measures())));
        nodes.add(heading("VALUES", "Add a measure", this::addMeasure));
        nodes.addAll(entries(pivot.measures(), this::measure, all -> new Pivot(pivot.rows(), pivot.columns(), all)));
        if (!pivot.measures().isEmpty() && !pivot.measures().contains(Measure.COUNT)) {
            nodes.add(Controls.button("Count of rows", Feather.PLUS, () -> add(Measure.COUNT), "flat", "add-count"));
        }
        Label hint = Controls.label(
                pivot.groups()
                        ? "Double-click a cell to see its rows."
                        : "Add a row key to group the rows, and a column key to pivot them.",
                "detail");
        hint.setWrapText(true);
        nodes.add(hint);
        sections.getChildren().setAll(nodes);
    }

    private Node heading(String title, String action, Consumer<String> add) {
        Button button = Controls.iconButton(action, Feather.PLUS, () -> {});
        HBox heading = Controls.styled(new HBox(new Label(title), Controls.spacer(), button), "heading");
        button.setFocusTraversable(true);
        button.setOnAction(_ -> source.get()
                .ifPresent(table -> new ColumnPicker(
                                table,
                                null,
                                position -> add.accept(table.names().get(position)))
                        .showUnder(heading)));
        return heading;
    }

    /** A line for each item of a list; {@code editor} makes its controls, which report a changed item. */
    private <T> List<Node> entries(
            List<T> items, BiFunction<T, Consumer<T>, HBox> editor, Function<List<T>, Pivot> rebuilt) {
        List<Node> lines = new ArrayList<>();
        for (T item : items) {
            HBox line = editor.apply(
                    item,
                    other -> change(rebuilt.apply(items.stream()
                            .map(old -> old.equals(item) ? other : old)
                            .distinct()
                            .toList())));
            String name = ((Label) line.getChildren().getFirst()).getText();
            Button remove = Controls.iconButton(
                    "Remove " + name,
                    Feather.X,
                    () -> change(rebuilt.apply(
                            items.stream().filter(old -> !old.equals(item)).toList())));
            remove.setFocusTraversable(true);
            line.getChildren().add(remove);
            lines.add(Controls.styled(line, "entry"));
        }
        return lines;
    }

    private HBox key(Key key, Consumer<Key> edited) {
        HBox line = line(key.column());
        List<String> bins = Key.bins(typeOf(key.column()));
        if (!bins.isEmpty()) {
            ComboBox<String> bin = choice(
                    "Bin of " + Visible.of(key.column()),
                    Stream.concat(Stream.of(EACH_VALUE), bins.stream()).toList(),
                    key.bin().isEmpty() ? EACH_VALUE : key.bin(),
                    chosen -> edited.accept(new Key(key.column(), chosen.equals(EACH_VALUE) ? "" : chosen.strip())));
            bin.setEditable(true);
            line.getChildren().add(bin);
        }
        return line;
    }

    private HBox measure(Measure measure, Consumer<Measure> edited) {
        if (measure.equals(Measure.COUNT)) {
            return line("Count of rows");
        }
        HBox line = line(measure.column());
        line.getChildren()
                .add(choice(
                        "Measure of " + Visible.of(measure.column()),
                        Measure.functions(typeOf(measure.column())),
                        measure.function(),
                        chosen -> edited.accept(new Measure(chosen, measure.column()))));
        return line;
    }

    private static HBox line(String name) {
        return new HBox(new Label(Visible.of(name)), Controls.spacer());
    }

    private static ComboBox<String> choice(String name, List<String> options, String value, Consumer<String> chosen) {
        ComboBox<String> box = new ComboBox<>();
        box.getItems().setAll(options);
        box.setValue(value);
        box.setAccessibleText(name);
        // A choice replaces this control, so the arrows of an open list must not count as one.
        Runnable settle = () -> {
            if (!box.isShowing()
                    && box.getScene() != null
                    && box.getValue() != null
                    && !box.getValue().equals(value)) {
                chosen.accept(box.getValue());
            }
        };
        box.valueProperty().subscribe((_, _) -> Platform.runLater(settle));
        box.setOnHidden(_ -> Platform.runLater(settle));
        return box;
    }

    private DataType typeOf(String column) {
        return source.get()
                .filter(table -> table.position(column) >= 0)
                .map(table -> table.column(table.position(column)).type())
                .orElse(DataType.TEXT);
    }

    private static <T> List<T> with(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).distinct().toList();
    }
}
