package furrow.app.editor;

import furrow.app.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The named queries, of which the editor shows one. There is always at least one. */
public final class Queries {
    private static final String UNNAMED = "Query ";

    private final StringProperty text;
    private final ObservableList<String> names = FXCollections.observableArrayList();
    private final Map<String, String> texts = new HashMap<>();
    private final StringProperty selected = new SimpleStringProperty("");

    /** The property holds the selected query's text. */
    Queries(StringProperty text) {
        this.text = text;
        add();
    }

    public ObservableList<String> names() {
        return names;
    }

    public ReadOnlyStringProperty selected() {
        return selected;
    }

    public List<Workspace.Query> all() {
        return names.stream()
                .map(name -> Workspace.Query.of(name, textOf(name)))
                .toList();
    }

    public void reset(List<Workspace.Query> queries, String chosen) {
        selected.set("");
        texts.clear();
        queries.forEach(query -> texts.put(query.name(), query.text()));
        names.setAll(queries.stream().map(Workspace.Query::name).toList());
        if (names.isEmpty()) {
            add();
        } else {
            select(names.contains(chosen) ? chosen : names.getFirst());
        }
    }

    public void add() {
        String name = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> UNNAMED + number)
                .filter(free -> !names.contains(free))
                .findFirst()
                .orElseThrow();
        names.add(name);
        select(name);
    }

    public void select(String name) {
        if (names.contains(selected.get())) {
            texts.put(selected.get(), text.get());
        }
        text.set(texts.getOrDefault(name, ""));
        selected.set(name);
    }

    public void selectNext() {
        select(names.get((names.indexOf(selected.get()) + 1) % names.size()));
    }

    /** Removes a query, and gives its text. */
    public String remove(String name) {
        String removed = textOf(name);
        int position = names.indexOf(name);
        names.remove(name);
        texts.remove(name);
        if (name.equals(selected.get())) {
            selected.set("");
            if (names.isEmpty()) {
                add();
            } else {
                select(names.get(Math.max(0, position - 1)));
            }
        }
        return removed;
    }

    /** Renames the selected query, unless the name is blank or another's. */
    public boolean rename(String name) {
        if (name.isBlank() || names.contains(name)) {
            return name.equals(selected.get());
        }
        texts.remove(selected.get());
        texts.put(name, text.get());
        names.set(names.indexOf(selected.get()), name);
        selected.set(name);
        return true;
    }

    /** Whether there is more to tell about them than that there is one. */
    boolean areNamed() {
        return !names.equals(List.of(UNNAMED + 1));
    }

    private String textOf(String name) {
        return name.equals(selected.get()) ? text.get() : texts.getOrDefault(name, "");
    }
}
