package furrow.app.clean;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** One question of a form, and its answer. */
public abstract sealed class Field<T> {
    private final String label;
    private final ObjectProperty<T> value;
    private final BooleanProperty shown = new SimpleBooleanProperty(true);

    private Field(String label, T first) {
        this.label = label;
        value = new SimpleObjectProperty<>(first);
    }

    public final String label() {
        return label;
    }

    public final ObjectProperty<T> value() {
        return value;
    }

    final T get() {
        return value.get();
    }

    final void set(T answer) {
        value.set(answer);
    }

    final ObservableValue<Boolean> shown() {
        return shown;
    }

    /** Asks this only while another answer passes a test. */
    final <S> void showIf(Field<S> other, Function<S, Boolean> test) {
        shown.bind(other.value.map(test));
    }

    /** Typed text. */
    public static final class Text extends Field<String> {
        final String prompt;

        Text(String label, String first, String prompt) {
            super(label, first);
            this.prompt = prompt;
        }
    }

    /** A formula on the table's columns. */
    public static final class Formula extends Field<String> {
        Formula(String label) {
            super(label, "");
        }
    }

    /** Yes or no. */
    public static final class Flag extends Field<Boolean> {
        Flag(String label, boolean first) {
            super(label, first);
        }
    }

    /** One of some options, each shown as its text. It starts as the first. */
    public static final class Choice<T> extends Field<T> {
        private final ObjectProperty<List<T>> options;

        /** Whether it stands in the row of the field before it. */
        final boolean continues;

        Choice(String label, List<T> options) {
            this(label, options, false);
        }

        Choice(String label, List<T> options, boolean continues) {
            super(label, options.getFirst());
            this.options = new SimpleObjectProperty<>(options);
            this.continues = continues;
        }

        public ObservableValue<List<T>> options() {
            return options;
        }

        void offer(List<T> others) {
            options.set(others);
            set(others.getFirst());
        }
    }

    /** Any of some names, in the order in which they were chosen. */
    public static final class Names extends Field<List<String>> {
        final ObjectProperty<List<String>> options;

        Names(String label, List<String> options, List<String> first) {
            super(label, first);
            this.options = new SimpleObjectProperty<>(options);
        }
    }
}
