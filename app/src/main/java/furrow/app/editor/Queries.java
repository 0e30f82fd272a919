package furrow.app.editor;

import furrow.app.text.Code;
import furrow.app.workspace.Workspace;
import furrow.engine.syntax.Language;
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

    private final Buffer buffer;
    private Language usual = Language.BRACKETS;
    private final ObservableList<String> names = FXCollections.observableArrayList();
    private final Map<String, Code> scripts = new HashMap<>();
    private final StringProperty selected = new SimpleStringProperty("");

    /** The buffer holds the selected query. */
    Queries(Buffer buffer) {
        this.buffer = buffer;
        add();
    }

    public ObservableList<String> names() {
        return names;
    }

    public ReadOnlyStringProperty selected() {
        return selected;
    }

    /** Sets the language in which an empty query begins. */
    public void setUsual(Language language) {
        usual = language;
        if (buffer.text().get().isBlank()) {
            buffer.choose(language);
        }
    }

    public List<Workspace.Query> all() {
        return names.stream()
                .map(name -> Workspace.Query.of(name, codeOf(name)))
                .toList();
    }

    public void reset(List<Workspace.Query> queries, String chosen) {
        selected.set("");
        scripts.clear();
        queries.forEach(query -> scripts.put(query.name(), query.code()));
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
            scripts.put(selected.get(), buffer.code());
        }
        buffer.load(shelved(name));
        selected.set(name);
    }

    public void selectNext() {
        select(names.get((names.indexOf(selected.get()) + 1) % names.size()));
    }

    /** Removes a query, and gives its script. */
    public Code remove(String name) {
        Code removed = codeOf(name);
        int position = names.indexOf(name);
        names.remove(name);
        scripts.remove(name);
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
        scripts.remove(selected.get());
        scripts.put(name, buffer.code());
        names.set(names.indexOf(selected.get()), name);
        selected.set(name);
        return true;
    }

    /** Whether there is more to tell about them than that there is one. */
    boolean areNamed() {
        return !names.equals(List.of(UNNAMED + 1));
    }

    private Code codeOf(String name) {
        return name.equals(selected.get()) ? buffer.code() : shelved(name);
    }

    private Code shelved(String name) {
        Code code = scripts.get(name);
        return code == null || code.text().isEmpty() ? new Code(usual, "") : code;
    }
}
