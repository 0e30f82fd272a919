package furrow.app.tables;

import furrow.app.grid.Sheet;
import furrow.app.journal.Journal;
import furrow.app.journal.Lineage;
import furrow.app.journal.Recorder;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.text.Figures;
import furrow.app.text.TableNames;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.Variable;
import furrow.engine.io.Parts;
import furrow.engine.io.SeveralTables;
import furrow.engine.syntax.Secrets;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import org.jspecify.annotations.Nullable;

/** The tabs, the session's variables, and which table is the current one. */
public final class Tables implements AutoCloseable {
    /** The variable that holds the last result without a name, as in R. */
    public static final String RESULT = Step.RESULT;

    private final Session session;
    private final Activities activities;
    private final Notices notices;
    private final ObservableList<OpenTable> open = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<OpenTable>> selected = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty current = new SimpleStringProperty("");
    private final ObservableList<Variable> variables = FXCollections.observableArrayList();

    private final Journal journal;
    private final Recorder recorder;
    private final ObservableList<Replay.Loss> losses = FXCollections.observableArrayList();
    private final ObservableMap<String, String> stale = FXCollections.observableHashMap();
    private final Map<Table, List<Step>> results = new WeakHashMap<>();

    private Imports imports = new Imports() {};
    private Views views = new Views() {};
    private Consumer<SeveralTables> chooser;
    private boolean closed;

    /** Hears of the imports into tabs. */
    public interface Imports {
        default void started(OpenTable table) {}

        default void removed(String name) {}

        default void ended(OpenTable table, Step.Source source, Opened opened) {}

        default void failed(Step.Source source, Throwable failure) {}
    }

    /** Remembers what clicks have made of a table while it has no tab. */
    public interface Views {
        /** Tells whether the view is work that the user would miss. */
        default boolean closing(OpenTable table) {
            return false;
        }

        default void opened(OpenTable table) {}

        default void forget(String name) {}

        /** What lets a table open with the view that this one has now. */
        default Consumer<String> viewOf(String name) {
            return _ -> {};
        }
    }

    public Tables(Session session, Journal journal, Recorder recorder, Activities activities, Notices notices) {
        this.session = session;
        this.journal = journal;
        this.recorder = recorder;
        this.activities = activities;
        this.notices = notices;
        chooser = notices::report;
        // A result never becomes the current table, so a filter can be edited and run again on the same rows.
        selected.subscribe(
                (_, table) -> table.filter(tab -> !tab.isResult()).ifPresent(tab -> current.set(tab.name())));
        selected.subscribe((before, now) -> {
            before.ifPresent(tab -> tab.setInFront(false));
            now.ifPresentOrElse(tab -> tab.setInFront(true), () -> notices.tell(""));
        });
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

    public Journal journal() {
        return journal;
    }

    /** The variables of a workspace that could not be made again. The journal keeps their steps. */
    public ObservableList<Replay.Loss> losses() {
        return losses;
    }

    /** The variables whose tables have changed since they were made, each with a sentence that says so. */
    public ObservableMap<String, String> stale() {
        return stale;
    }

    /** Lets a variable be missing again, with the steps that could not make it. */
    public void putMissing(Replay.Loss loss, Lineage steps) {
        remove(loss.variable());
        journal.put(Map.of(loss.variable(), steps));
        losses.add(loss);
    }

    /** Puts the list of variables in an order. */
    public void order(List<String> names) {
        journal.order(names);
        refreshVariables();
    }

    /** What gives a variable, after its removal, the view and the place among the tabs that it has now. */
    public Runnable placeOf(String name) {
        int place = find(name).map(open::indexOf).orElse(-1);
        Consumer<String> view = views.viewOf(name);
        return () -> {
            if (find(name).isEmpty()) {
                view.accept(name);
                if (place >= 0) {
                    follow(added(newTab(name), Math.min(place, open.size())), false);
                }
            }
        };
    }

    /** Gives a variable another name, also in its steps and in those of all that are made from it. */
    public void rename(String from, String to) {
        session.adopt(to, session, from);
        journal.rename(from, to);
        find(from)
                .ifPresentOrElse(
                        tab -> tab.setName(to), () -> views.viewOf(from).accept(to));
        if (current.get().equals(from)) {
            current.set(to);
        }
        remove(from);
        refresh();
        relink(from, link -> new ViewState.Detail(to, link.key(), link.column()));
    }

    /** Notes what was done to the variables. */
    public void record(Step step) {
        journal.add(step);
        losses.removeIf(loss -> step.makes().contains(loss.variable()));
    }

    /** Gives a variable the number, logical or text that was typed. */
    public void set(String name, String value) {
        Step step = new Step.Setting(name, value).repeat(session, new Monitor("set"), new Session.Listener() {});
        record(Secrets.hide(value).equals(value) ? step : Step.Run.unknown(List.of(), List.of(name)));
        refreshVariables();
    }

    public void makeCurrent(String name) {
        current.set(name);
    }

    public void setImports(Imports listener) {
        imports = listener;
    }

    /** Names what asks the user, when a file that is opened holds several tables. */
    public void setChooser(Consumer<SeveralTables> asker) {
        chooser = asker;
    }

    public void setViews(Views keeper) {
        views = keeper;
    }

    /** A name for a file's table that no variable has. */
    public String freeName(Path file) {
        return TableNames.of(file, this::isTaken);
    }

    /** Imports a file into a new tab, or again into the tab that shows it unchanged. */
    public OpenTable openFile(Path path) {
        Path file = path.toAbsolutePath().normalize();
        return open(
                sourcesOf(file).findFirst().orElseGet(() -> Step.Source.of(freeName(file), file.toString(), Map.of())));
    }

    /** Shows one sheet of a workbook or one file of an archive, as {@code sheet} names it, in a tab that is named after it. */
    public void openPart(Path file, List<String> choice) {
        Map<String, List<String>> options = Map.of(Parts.SHEET, choice);
        Path name = Path.of(choice.getLast().replaceFirst("(?s).*/", "").replaceAll("[^\\p{L}\\p{N}.]", "_"));
        sourcesOf(file)
                .filter(known -> choice.equals(known.options().get(Parts.SHEET)))
                .findFirst()
                .ifPresentOrElse(
                        known -> show(known.table()),
                        () -> open(Step.Source.of(freeName(name), file.toString(), options)));
    }

    private Stream<Step.Source> sourcesOf(Path file) {
        return journal.variables().stream()
                .flatMap(name -> journal.sourceOf(name).stream())
                .filter(known -> known.file().equals(file.toString()));
    }

    private OpenTable open(Step.Source source) {
        record(source);
        OpenTable table = load(source, failure -> {
            remove(source.table());
            if (failure instanceof SeveralTables several
                    && several.file().toString().equals(source.file())) {
                chooser.accept(several);
            } else {
                notices.report(failure);
            }
        });

        selected.set(Optional.of(table));
        return table;
    }

    /** Imports a source into its tab. */
    public OpenTable load(Step.Source source, Consumer<Throwable> failed) {
        // The file is being opened while a new tab is still being built.
        OpenTable table = find(source.table()).orElseGet(() -> newTab(source.table()));
        long started = System.nanoTime();
        imports.started(table);
        table.load(
                source,
                (read, opened) -> {
                    journal.amend(source, read);
                    imports.ended(table, read, opened);
                    String flaws = opened.problemCount() == 0
                            ? ""
                            : ", with " + Figures.count(opened.problemCount(), "problem");
                    table.tell("Opened " + table.title() + " in " + Figures.time(System.nanoTime() - started) + flaws);
                    refreshVariables();
                },
                failed.andThen(failure -> imports.failed(source, failure)));
        return open.contains(table) ? table : added(table, open.size());
    }

    /** Takes over a sheet and shows it in its variable's tab. */
    public void show(String name, Sheet sheet) {
        if (name.equals(RESULT)) {
            views.forget(name);
        }
        OpenTable table = tab(name);
        if (table.isResult()) {
            results.put(sheet.table(), journal.recipe(RESULT));
        }
        table.replace(sheet, false);
        selected.set(Optional.of(table));
    }

    /** Selects a variable's tab, opening one if need be. */
    public void show(String name) {
        boolean isOpen = find(name).isPresent();
        OpenTable table = tab(name);
        selected.set(Optional.of(table));
        if (!isOpen) {
            follow(table, false);
        }
    }

    /** Says how some work on a variable went: as its tab's news, if it has a tab. */
    public void tell(String name, String text) {
        find(name).ifPresent(tab -> tab.tell(text));
        notices.tell(text);
    }

    /** Brings every tab and the list of variables up to date after a script. */
    public void refresh() {
        refresh(List.of());
    }

    /** Like the other {@code refresh}, after these variables were made again: a result is still the one that its clicks were made on. */
    public void refresh(Collection<String> renewed) {
        open.stream()
                .filter(table -> !table.importing().get())
                .forEach(table -> follow(table, renewed.contains(table.name())));
        refreshVariables();
    }

    /** Closes a tab. Its table is forgotten only if no work is lost by that: a result, or just what a user's file holds. */
    public void close(OpenTable table) {
        boolean hasView = views.closing(table) && table.bound() != null;
        boolean isFile = journal.sourceOf(table.name())
                .filter(source -> !source.isPasted())
                .isPresent();
        if (!hasView && (table.isResult() || isFile)) {
            remove(table.name());
        } else {
            closeTab(table);
        }
    }

    /** Closes a tab, and leaves its variable as it is. */
    public void closeTab(OpenTable table) {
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
    }

    /** Forgets a variable, and closes its tab. */
    public void remove(String name) {
        find(name).ifPresent(this::closeTab);
        session.remove(name);
        journal.remove(name);
        views.forget(name);
        imports.removed(name);
        losses.removeIf(loss -> loss.variable().equals(name));
        refreshVariables();
    }

    /** Closes every tab and forgets every variable. */
    public void clear() {
        selected.set(Optional.empty());
        List.copyOf(open).forEach(this::closeTab);
        session.variables().forEach(variable -> session.remove(variable.name()));
        journal.variables().forEach(imports::removed);
        journal.reset(List.of(), List.of());
        losses.clear();
        refreshVariables();
    }

    @Override
    public void close() {
        closed = true;
        open.forEach(OpenTable::close);
    }

    private void follow(OpenTable table, boolean renewed) {
        Table shown = table.bound();
        String name = table.name();
        activities.quietly(() -> {
            try {
                session.snapshot(name)
                        .ifPresentOrElse(
                                snapshot -> offer(table, shown, snapshot, renewed),
                                () -> activities
                                        .window()
                                        .execute(() ->
                                                find(name).filter(table::equals).ifPresent(this::closeTab)));
            } catch (RuntimeException failure) {
                activities.window().execute(() -> notices.report(failure));
            }
        });
    }

    private void offer(OpenTable table, @Nullable Table shown, Snapshot snapshot, boolean renewed) {
        if (snapshot.table().equals(shown) && !renewed) {
            snapshot.close();
            return;
        }
        Sheet sheet = new Sheet(snapshot, session.settings().zone());
        activities.window().execute(() -> {
            if (!closed && open.contains(table) && Objects.equals(table.bound(), shown)) {
                if (table.isResult()) {
                    results.put(sheet.table(), journal.recipe(RESULT));
                }
                table.replace(sheet, renewed);
            } else {
                sheet.close();
                // What the tab has taken meanwhile may be older.
                if (!closed && open.contains(table) && !table.importing().get()) {
                    follow(table, renewed);
                }
            }
        });
    }

    private void refreshVariables() {
        List<Variable> all = session.variables();
        // The session has them in the order in which their imports happened to end.
        List<String> order = Stream.concat(
                        journal.variables().stream(), all.stream().map(Variable::name))
                .toList();
        List<Variable> now = all.stream()
                .filter(variable -> !variable.name().equals(RESULT))
                .sorted(Comparator.comparingInt(variable -> order.indexOf(variable.name())))
                .toList();
        if (!now.equals(variables)) {
            variables.setAll(now);
        }
        losses.removeIf(
                loss -> all.stream().anyMatch(variable -> variable.name().equals(loss.variable())));
        if (!isTaken(current.get())) {
            current.set("");
        }
    }

    private boolean isTaken(String name) {
        return find(name).isPresent()
                || journal.variables().contains(name)
                || session.variables().stream()
                        .anyMatch(variable -> variable.name().equals(name));
    }

    /** A variable's tab, if it has one. */
    public Optional<OpenTable> find(String name) {
        return open.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    private void recall(Table result) {
        session.bind(RESULT, result);
        if (!journal.recall(RESULT, results.getOrDefault(result, List.of()))) {
            activities.start(
                    "Keep the result", _ -> recorder.during(() -> recorder.keep(RESULT)), _ -> {}, notices::report);
        }
    }

    /** A variable's tab, opened if need be. A new one is empty until {@link #refresh}. */
    public OpenTable tab(String name) {
        return find(name).orElseGet(() -> added(newTab(name), open.size()));
    }

    private OpenTable newTab(String name) {
        OpenTable table = new OpenTable(name, session, activities, notices, this::recall);
        table.onRename(newName -> relink(
                table.name(), link -> new ViewState.Detail(link.table(), newName.apply(link.key()), link.column())));
        return table;
    }

    /** Changes the links of the tables that show this one as their details. */
    private void relink(String name, UnaryOperator<ViewState.Detail> change) {
        open.forEach(table -> table.detail()
                .set(table.detail().get().map(link -> link.table().equals(name) ? change.apply(link) : link)));
    }

    private OpenTable added(OpenTable table, int place) {
        open.add(place, table);
        views.opened(table);
        return table;
    }
}
