package furrow.app.chart;

import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** A labelled list to choose one of some texts from, such as the names of columns. */
final class Picker extends HBox {
    private static final int LONGEST = 60;

    private final Label label = Controls.label("", "hint");
    private final ComboBox<String> box = new ComboBox<>();
    private UnaryOperator<String> wording = UnaryOperator.identity();
    private boolean following;

    /** {@code chosen} hears only of the user's choices. */
    Picker(String name, String styleClass, Consumer<String> chosen) {
        getStyleClass().add("picker");
        label.setMinWidth(USE_PREF_SIZE);
        label.setLabelFor(box);
        box.getStyleClass().add(styleClass);
        box.setAccessibleText(name);
        box.setVisibleRowCount(14);
        // Else opening the list would measure every one of 12,000 names.
        box.getProperties().put("comboBoxRowsToMeasureWidth", 100);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable String item) {
                return item == null ? "" : Visible.cut(Visible.of(wording.apply(item)), LONGEST);
            }

            @Override
            public String fromString(String text) {
                return text;
            }
        });
        box.valueProperty().subscribe((_, item) -> {
            if (!following && item != null) {
                chosen.accept(item);
            }
        });
        getChildren().addAll(label, box);
    }

    /** Shows the picker if there is something to choose. */
    void offer(String title, List<String> items, String current, UnaryOperator<String> words) {
        following = true;
        label.setText(title);
        Controls.show(label, !title.isEmpty());
        // The box writes its value anew only when that changes, and keeps its place in a list that is replaced.
        if (!items.equals(box.getItems()) || !wording.apply(current).equals(words.apply(current))) {
            box.getSelectionModel().clearSelection();
            box.setValue(null);
            box.getItems().setAll(items);
        }
        wording = words;
        box.setValue(current);
        Controls.show(this, !items.isEmpty());
        following = false;
    }

    /** Offers the columns of some types. The empty name is offered too, if there is a word for it. */
    void offerColumns(String title, Request request, Predicate<DataType> suits, String current, String none) {
        List<String> names = Choices.names(request.table(), suits);
        offer(
                title,
                none.isEmpty() || names.isEmpty()
                        ? names
                        : Stream.concat(Stream.of(""), names.stream()).toList(),
                current,
                name -> name.isEmpty() ? none : request.pivot().name(name, List.of()));
    }
}
