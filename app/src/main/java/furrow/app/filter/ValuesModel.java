package furrow.app.filter;

import static java.util.Objects.requireNonNull;

import furrow.app.text.CellFormat;
import furrow.app.text.Failures;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.task.Monitor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** A column's most common values and its range, among the rows that the other filters keep. Choices become filter text. */
public final class ValuesModel {
    private static final int MOST_VALUES = 500;
    private static final int LONGEST_LABEL = 200;

    private final Subject subject;
    private final Session session;
    private final Activities activities;
    private final Consumer<String> filter;
    private final ObservableList<Item> items = FXCollections.observableArrayList();
    private final StringProperty note = new SimpleStringProperty("Counting…");
    private final ObjectProperty<Optional<Scale>> scale = new SimpleObjectProperty<>(Optional.empty());
    private final Set<String> ticked = new LinkedHashSet<>();
    private final List<Monitor> running = new ArrayList<>();
    private boolean excluding;
    private int searches;

    /**
     * The column whose values are listed.
     *
     * @param rows the query for the rows that the other filters keep
     * @param typed what the column's filter box holds
     */
    public record Subject(String rows, String column, DataType type, String typed) {}

    record Item(String term, String label, long count, boolean missing) {}

    private record Counts(List<Item> items, long distinct) {}

    /** {@code filter} takes the new text of the column's filter box. */
    public ValuesModel(Subject subject, Session session, Activities activities, Consumer<String> filter) {
        this.subject = subject;
        this.session = session;
        this.activities = activities;
        this.filter = filter;
        FilterText now = FilterText.read(subject.typed());
        if (now.exact()) {
            ticked.addAll(now.terms());
            excluding = now.negated();
        }
        if (isOrdered()) {
            start("Range of ", this::range, scale::set);
        }
        search("");
    }

    Subject subject() {
        return subject;
    }

    boolean isOrdered() {
        return !subject.type().isText() && !subject.type().is(DataType.Kind.LOGICAL);
    }

    ObservableList<Item> items() {
        return items;
    }

    StringProperty note() {
        return note;
    }

    ObjectProperty<Optional<Scale>> scale() {
        return scale;
    }

    boolean isTicked(Item item) {
        return ticked.contains(item.term());
    }

    boolean isExcluding() {
        return excluding;
    }

    void toggle(Item item) {
        if (!ticked.remove(item.term())) {
            ticked.add(item.term());
        }
        exclude(excluding);
    }

    /** Says whether the ticked values are dropped or kept. */
    void exclude(boolean dropped) {
        excluding = dropped;
        filter.accept(new FilterText(dropped, true, List.copyOf(ticked)).typed());
    }

    /** Sets a filter that is no list of values. */
    void replace(String typed) {
        ticked.clear();
        filter.accept(typed);
    }

    /** Lists only the values that contain a text. */
    void search(String text) {
        if (searches > 0) {
            running.removeLast().cancel();
        }
        int mine = ++searches;
        start("Values of ", monitor -> count(text.strip(), monitor), counts -> {
            if (mine == searches) {
                items.setAll(counts.items());
                note.set((counts.distinct() > MOST_VALUES ? "Top " + MOST_VALUES + " of " : "")
                        + Figures.count(counts.distinct(), "value"));
            }
        });
    }

    void cancel() {
        running.forEach(Monitor::cancel);
    }

    private <T> void start(String title, Function<Monitor, T> work, Consumer<T> done) {
        Consumer<Throwable> failed = failure -> {
            if (!Failures.isCancellation(failure)) {
                note.set(Failures.message(failure));
            }
        };
        running.add(activities
                .start(title + Visible.of(subject.column()), work, done, failed)
                .monitor());
    }

    private Counts count(String text, Monitor monitor) {
        String matching = text.isEmpty() ? "" : "[" + FilterText.contains("value", FilterText.escaped(text)) + "]";
        String script = subject.rows() + "[, .(n = .N), by = .(value = " + QueryText.name(subject.column()) + ")]"
                + matching + "[order(-n)]";
        try (Snapshot counts =
                requireNonNull(session.runReadOnly(script, monitor).snapshot())) {
            int listed = (int) Math.min(MOST_VALUES, counts.table().rows());
            ZoneId zone = session.settings().zone();
            @Nullable String[] values = counts.cells(0, 0, listed, zone);
            @Nullable String[] sizes = counts.cells(1, 0, listed, zone);
            CellFormat format = CellFormat.of(subject.type(), new String[0]);
            List<Item> found = new ArrayList<>();
            for (int i = 0; i < listed; i++) {
                String label = Visible.cut(format.show(values[i]), LONGEST_LABEL);
                found.add(new Item(
                        FilterText.term(subject.type(), values[i]),
                        label.isBlank() ? '"' + label + '"' : label,
                        Long.parseLong(requireNonNull(sizes[i])),
                        values[i] == null));
            }
            return new Counts(found, counts.table().rows());
        }
    }

    private Optional<Scale> range(Monitor monitor) {
        String name = QueryText.name(subject.column());
        String values = subject.type().isDouble() ? name + "[is.finite(" + name + ")]" : name;
        String script = subject.rows() + "[, range(" + values + ", na.rm = TRUE)]";
        try (Snapshot ends = requireNonNull(session.runReadOnly(script, monitor).snapshot())) {
            long least = ends.bits(0, 0).orElse(0);
            long greatest = ends.bits(0, 1).orElse(0);
            boolean spread = subject.type().isDouble()
                    ? Double.longBitsToDouble(least) < Double.longBitsToDouble(greatest)
                    : least < greatest;
            return spread
                    ? Optional.of(new Scale(
                            subject.type(), least, greatest, session.settings().zone()))
                    : Optional.empty();
        }
    }
}
