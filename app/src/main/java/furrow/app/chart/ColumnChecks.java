package furrow.app.chart;

import furrow.app.grid.Parts;
import furrow.app.text.Visible;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.layout.VBox;

/** A list of columns to tick, under a field that searches it. */
final class ColumnChecks extends VBox {
    private final Map<String, BooleanProperty> ticks = new HashMap<>();
    private final Set<String> ticked;
    private final Consumer<List<String>> changed;

    /** {@code changed} hears of the ticked columns, in the order in which they were ticked, unless there are none. */
    ColumnChecks(
            List<String> names, List<String> chosen, UnaryOperator<String> wording, Consumer<List<String>> changed) {
        this.ticked = new LinkedHashSet<>(chosen);
        this.changed = changed;
        getStyleClass().addAll("chooser", "column-checks");
        FilteredList<String> found = FXCollections.observableArrayList(names).filtered(null);
        ListView<String> list = new ListView<>(found);
        list.setCellFactory(_ -> new CheckBoxListCell<>(this::tick) {
            @Override
            public void updateItem(String name, boolean empty) {
                super.updateItem(name, empty);
                setPrefWidth(0);
                setText(empty ? null : Visible.of(wording.apply(name)));
            }
        });
        TextField search = Parts.search(
                "Find a column", list, name -> tick(name).set(!tick(name).get()));
        search.textProperty()
                .subscribe(sought -> found.setPredicate(name ->
                        wording.apply(name).toLowerCase(Locale.ROOT).contains(sought.toLowerCase(Locale.ROOT))));
        getChildren().addAll(search, list);
    }

    private BooleanProperty tick(String name) {
        return ticks.computeIfAbsent(name, _ -> {
            BooleanProperty tick = new SimpleBooleanProperty(ticked.contains(name));
            tick.subscribe((_, on) -> {
                if ((on ? ticked.add(name) : ticked.remove(name)) && !ticked.isEmpty()) {
                    changed.accept(List.copyOf(ticked));
                }
            });
            return tick;
        });
    }
}
