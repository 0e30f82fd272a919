package furrow.app.clean;

import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** A control for each field of a form, under its label. */
final class FieldsView extends VBox {
    private final Function<Property<String>, Region> formulas;
    private @Nullable Node first;

    /** {@code formulas} makes the control in which a formula is typed. */
    FieldsView(List<Field<?>> fields, Function<Property<String>, Region> formulas) {
        this.formulas = formulas;
        getStyleClass().add("fields");
        HBox row = new HBox();
        for (Field<?> field : fields) {
            if (!(field instanceof Field.Choice<?> choice && choice.continues)) {
                HBox next = new HBox();
                field.shown().subscribe(shown -> Controls.show(next, shown));
                setVgrow(next, growth(field));
                getChildren().add(next);
                row = next;
            }
            row.getChildren().add(labelled(field));
        }
    }

    @Override
    public void requestFocus() {
        if (first != null) {
            first.requestFocus();
        }
    }

    private Node labelled(Field<?> field) {
        Region control = switch (field) {
            case Field.Text text -> box(text);
            case Field.Formula formula -> formulas.apply(formula.value());
            case Field.Flag flag -> tick(flag);
            case Field.Choice<?> choice -> list(choice);
            case Field.Names names -> new NamesView(names);
        };
        control.setId("clean-" + field.label().toLowerCase(Locale.ROOT).replace(' ', '-'));
        control.setAccessibleText(field.label());
        control.setMaxWidth(Double.MAX_VALUE);
        first = first == null || field instanceof Field.Formula ? control : first;
        Label label = Controls.label(field.label(), "name");
        label.setLabelFor(control);
        if (field instanceof Field.Text text) {
            text.value().subscribe(typed -> label.setText(field.label() + spacesIn(typed)));
        }
        VBox both =
                Controls.styled(field instanceof Field.Flag ? new VBox(control) : new VBox(label, control), "field");
        setVgrow(control, growth(field));
        HBox.setHgrow(both, Priority.ALWAYS);
        return both;
    }

    private static Priority growth(Field<?> field) {
        return field instanceof Field.Names || field instanceof Field.Formula ? Priority.ALWAYS : Priority.NEVER;
    }

    /** Spaces at the ends of a text count, and do not show in its box. */
    private static String spacesIn(String typed) {
        if (typed.isBlank()) {
            return typed.isEmpty() ? "" : ": " + Figures.count(typed.length(), "space");
        }
        return typed.startsWith(" ")
                ? ", with a space in front"
                : typed.endsWith(" ") ? ", with a space at the end" : "";
    }

    private static Region box(Field.Text field) {
        TextField box = new TextField();
        box.setPromptText(field.prompt);
        box.textProperty().bindBidirectional(field.value());
        return box;
    }

    private static Region tick(Field.Flag field) {
        CheckBox tick = new CheckBox(field.label());
        tick.selectedProperty().bindBidirectional(field.value());
        return tick;
    }

    private static <T> Region list(Field.Choice<T> field) {
        ComboBox<T> list = new ComboBox<>();
        // Else each of thousands of columns is laid out, to find the widest.
        list.getProperties().put("comboBoxRowsToMeasureWidth", 50);
        list.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T option) {
                return option == null ? "" : Visible.of(Visible.cut(option.toString(), 80));
            }

            @Override
            public T fromString(String typed) {
                return field.get();
            }
        });
        field.options().subscribe(options -> {
            list.setItems(FXCollections.observableArrayList(options));
            list.setValue(options.contains(field.get()) ? field.get() : null);
        });
        field.value().subscribe(list::setValue);
        list.valueProperty().subscribe((_, chosen) -> {
            if (chosen != null) {
                field.set(chosen);
            }
        });
        return list;
    }
}
