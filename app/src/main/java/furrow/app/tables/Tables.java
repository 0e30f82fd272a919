package furrow.app.tables;

import furrow.app.grid.Sheet;
import furrow.app.text.Figures;
import furrow.app.text.ProblemText;
import furrow.app.text.TableNames;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.Variable;
import furrow.engine.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The tabs, the session's variables, and which table is the current one. */
public final class Tables implements AutoCloseable {
    /** The variable that holds the last result without a name, as in R. */
    public static final String RESULT = ".Last.value";

    private final Session session;
    private final Activities activities;
    private final Notices notices;
    private final ObservableList<OpenTable> open = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<OpenTable>> selected = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty current = new SimpleStringProperty("");
    private final ObservableList<Variable> variables = FXCollections.observableArrayList();
    private final ObservableList<String> problems = FXCollections.observableArrayList();

    public Tables(Session session, Activities activities, Notices notices) {
        this.session = session;
        this.activities = activities;
        this.notices = notices;
        // A result never becomes the current table, so a filter can be edited and run again on the same rows.
        selected.subscribe(
                (_, table) -> table.filter(tab -> !tab.isResult()).ifPresent(tab -> current.set(tab.name())));
        current.subscribe((_, name) -> session.setCurrent(name));
    }

    public ObservableList<OpenTable> open() {
        return open;
    }

    public ObjectProperty<Optional<OpenTable>> selected() {
        return selected;
    }

    /** The name of the table that {@code DT} and bare conditions refer to, or empty. */
    public ReadOnlyStringProperty current() {
        return current;
    }

    public ObservableList<Variable> variables() {
        return variables;
    }

    /** What was wrong with rows of the imported files, a line each. */
    public ObservableList<String> problems() {
        return problems;
    }

    /** Imports a file into a new tab, or again into the tab that shows it unchanged. */
    public OpenTable openFile(Path path) {
        Path file = path.toAbsolutePath().normalize();
        OpenTable table = open.stream()
                .filter(tab -> tab.file().equals(Optional.of(file)))
                .findFirst()
                .orElseGet(() -> tab(TableNames.of(file, this::isTaken)));
        selected.set(Optional.of(table));
        long started = System.nanoTime();
        table.load(
                file,
                opened -> {
                    problems.addAll(ProblemText.lines(opened.problems(), opened.problemCount()));
                    String flaws = opened.problemCount() == 0
                            ? ""
                            : ", with " + Figures.count(opened.problemCount(), "problem");
                    notices.tell(
                            "Opened " + table.title() + " in " + Figures.time(System.nanoTime() - started) + flaws);
                    refreshVariables();
                },
                () -> close(table));
        return table;
    }

    /** Takes over a sheet and shows it in its variable's tab. */
    public void show(String name, Sheet sheet) {
        OpenTable table = tab(name);
        table.replace(sheet);
        selected.set(Optional.of(table));
    }

    /** Selects a variable's tab, opening one if need be. */
    public void show(String name) {
        boolean isOpen = find(name).isPresent();
        OpenTable table = tab(name);
        selected.set(Optional.of(table));
        if (!isOpen) {
            follow(table);
        }
    }

    /** Brings every tab and the list of variables up to date after a script. */
    public void refresh() {
        open.stream().filter(table -> !table.importing().get()).forEach(this::follow);
        refreshVariables();
    }

    /** Closes a tab. A table that is only a file's contents is forgotten; one that a script made stays a variable. */
    public void close(OpenTable table) {
        int position = open.indexOf(table);
        if (position < 0) {
            return;
        }
        if (selected.get().equals(Optional.of(table))) {
            int neighbour = position == 0 ? 1 : position - 1;
            selected.set(open.stream().skip(neighbour).findFirst());
        }
        open.remove(table);
        table.close();
        if (table.isResult() || table.file().isPresent()) {
            session.remove(table.name());
            refreshVariables();
        }
    }

    /** Forgets a variable, and closes its tab. */
    public void remove(String name) {
        find(name).ifPresent(this::close);
        session.remove(name);
        refreshVariables();
    }

    @Override
    public void close() {
        open.forEach(OpenTable::close);
    }

    private void follow(OpenTable table) {
        Table shown = table.bound();
        activities.quietly(() -> {
            try {
                session.snapshot(table.name())
                        .ifPresentOrElse(
                                snapshot -> offer(table, shown, snapshot),
                                () -> activities.window().execute(() -> close(table)));
            } catch (RuntimeException failure) {
                activities.window().execute(() -> notices.report(failure));
            }
        });
    }

    private void offer(OpenTable table, @Nullable Table shown, Snapshot snapshot) {
        if (snapshot.table().equals(shown)) {
            snapshot.close();
            return;
        }
        Sheet sheet = new Sheet(snapshot, session.settings().zone());
        activities.window().execute(() -> {
            if (open.contains(table) && Objects.equals(table.bound(), shown)) {
                table.replace(sheet);
            } else {
                sheet.close();
            }
        });
    }

    private void refreshVariables() {
        List<Variable> now = session.variables().stream()
                .filter(variable -> !variable.name().equals(RESULT))
                .toList();
        if (!now.equals(variables)) {
            variables.setAll(now);
        }
        if (!isTaken(current.get())) {
            current.set("");
        }
    }

    private boolean isTaken(String name) {
        return find(name).isPresent()
                || session.variables().stream()
                        .anyMatch(variable -> variable.name().equals(name));
    }

    private Optional<OpenTable> find(String name) {
        return open.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    private OpenTable tab(String name) {
        return find(name).orElseGet(() -> {
            OpenTable table = new OpenTable(name, session, activities, notices);
            open.add(table);
            return table;
        });
    }
}
