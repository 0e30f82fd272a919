package furrow.app.pivot;

import furrow.app.filter.Filter;
import furrow.app.filter.FilterText;
import furrow.app.filter.ValuesView;
import furrow.app.grid.Parts;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** Makes the lines of the builder's lists: a name, the controls that change the item, and a button that removes it. */
final class Entries {
    private static final String EACH_VALUE = "each value";
    private static final int LONGEST_NAME = 200;

    private Entries() {}

    static HBox key(Key key, DataType type, Consumer<Key> edited, Runnable remove) {
        List<String> bins = Key.bins(type);
        if (bins.isEmpty()) {
            return line(key.column(), remove);
        }
        ComboBox<String> bin = choice(
                "Bin of " + Visible.of(key.column()),
                Stream.concat(Stream.of(EACH_VALUE), bins.stream()).toList(),
                key.bin().isEmpty() ? EACH_VALUE : key.bin(),
                chosen -> edited.accept(new Key(key.column(), chosen.equals(EACH_VALUE) ? "" : chosen.strip())));
        bin.setEditable(true);
        return line(key.column(), remove, bin);
    }

    static HBox measure(Measure measure, DataType type, Consumer<Measure> edited, Runnable remove) {
        String name = measure.countsRows() ? "Count of rows" : measure.column();
        List<Measure> others = measure.countsRows() ? Measure.ofRows() : Measure.of(measure.column(), type);
        List<String> choices = others.stream().map(Measure::choice).toList();
        return line(
                name,
                remove,
                choice(
                        "Measure of " + Visible.of(name),
                        choices,
                        measure.choice(),
                        chosen -> edited.accept(others.get(choices.indexOf(chosen)))));
    }

    /** A box like that under the column's header, with the same list of values. */
    static HBox filter(String column, String typed, DataType type, PivotOwner owner, Runnable remove) {
        TextField box = new TextField(typed);
        box.setPromptText("all");
        box.setAccessibleText("Filter the rows by " + Visible.of(column));
        box.setTooltip(Controls.tooltip(FilterText.examples(type)));
        Runnable apply = () -> {
            if (box.getScene() != null && !box.getText().strip().equals(typed)) {
                owner.filter(column, box.getText());
            }
        };
        box.setOnAction(_ -> apply.run());
        box.focusedProperty().subscribe((_, focused) -> Platform.runLater(focused ? () -> {} : apply));
        Runnable list = () -> owner.values(column).ifPresent(values -> {
            ValuesView view = new ValuesView(values);
            Parts.popOver(view, box, box.getLayoutBounds()).setOnHidden(_ -> view.close());
        });
        return line(column, remove, box, button("Choose values of " + Visible.of(column), Feather.CHEVRON_DOWN, list));
    }

    /** A filter that belongs to no box, and so can only be removed. */
    static HBox condition(Filter filter, Runnable remove) {
        return line(filter.searches() ? "anywhere: " + filter.typed() : filter.condition(), remove);
    }

    /** One that the keyboard reaches. */
    static Button button(String name, Feather icon, Runnable action) {
        Button button = Controls.iconButton(name, icon, action);
        button.setFocusTraversable(true);
        return button;
    }

    private static HBox line(String name, Runnable remove, Node... controls) {
        Label label = new Label(Visible.of(Visible.cut(name, LONGEST_NAME)));
        label.setTooltip(Controls.tooltip(label.getText()));
        label.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(label, Priority.ALWAYS);
        HBox line = Controls.styled(new HBox(label), "entry");
        line.getChildren().addAll(controls);
        line.getChildren().add(button("Remove " + label.getText(), Feather.X, remove));
        return line;
    }

    private static ComboBox<String> choice(String name, List<String> options, String value, Consumer<String> chosen) {
        ComboBox<String> box = new ComboBox<>();
        box.getItems().setAll(options);
        box.setValue(value);
        box.setAccessibleText(name);
        box.setVisibleRowCount(options.size());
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
}
