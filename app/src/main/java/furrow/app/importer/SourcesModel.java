package furrow.app.importer;

import furrow.app.grid.Sheet;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.text.Figures;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Parts;
import furrow.engine.io.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import javafx.util.Subscription;

/** The files behind the tabs: their problems, their changes on disk, and importing them again. */
public final class SourcesModel implements Tables.Imports, AutoCloseable {
    private final Session session;
    private final Tables tables;
    private final Activities activities;
    private final Notices notices;
    private final Map<OpenTable, WatchModel> watches = new LinkedHashMap<>();
    private final ObservableMap<OpenTable, Map<String, String>> found = FXCollections.observableHashMap();
    private final ObservableList<Flaw> problems = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<Step.Source>> failed = new SimpleObjectProperty<>(Optional.empty());
    private Consumer<Growth> grower = growth -> growth.done().run();
    private Consumer<ImportModel> editor = ImportModel::close;

    /** A problem, and the import that found it. */
    public record Flaw(Step.Source source, Problem problem) {
        /** The problems that an import has kept, and a line that counts the rest. */
        public static List<Flaw> of(Step.Source source, List<Problem> kept, long count) {
            List<Problem> all = new ArrayList<>(kept);
            if (count > kept.size()) {
                all.add(new Problem(
                        source.file(), 0, "", "", "and " + Figures.count(count - kept.size(), "more problem")));
            }
            return all.stream().map(problem -> new Flaw(source, problem)).toList();
        }
    }

    public SourcesModel(Session session, Tables tables, Activities activities, Notices notices) {
        this.session = session;
        this.tables = tables;
        this.activities = activities;
        this.notices = notices;
        tables.setImports(this);
        tables.open().subscribe(this::forgetClosedTabs);
        notices.errors().subscribe(() -> failed.set(Optional.empty()));
    }

    public ObservableList<Flaw> problems() {
        return problems;
    }

    /** The source that the newest error is about, if other settings may help. */
    public ReadOnlyObjectProperty<Optional<Step.Source>> failed() {
        return failed;
    }

    public WatchModel watch(OpenTable tab) {
        return watches.computeIfAbsent(
                tab,
                _ -> new WatchModel(
                        tab,
                        session,
                        tables,
                        activities,
                        notices,
                        flaws -> setProblems(tab.name(), flaws),
                        growth -> grower.accept(growth)));
    }

    /** The source whose settings are of interest now: the one that has just failed, or the selected table's. */
    public Optional<Step.Source> atHand() {
        return failed.get()
                .or(() -> tables.selected().get().flatMap(tab -> watch(tab).source()));
    }

    /** The sheets and files that a tab's file holds, if it holds several. */
    public List<Parts.Part> partsOf(OpenTable tab) {
        return watch(tab).source().isEmpty() ? List.of() : new Parts(found.getOrDefault(tab, Map.of())).all();
    }

    /** Calls back whenever an import has ended or its tab has closed. */
    Subscription onImport(Runnable listener) {
        return found.subscribe(listener);
    }

    /** Names what gives a followed table its new rows. */
    public void onGrowth(Consumer<Growth> taker) {
        grower = taker;
    }

    /** Names what shows the import settings. */
    public void setEditor(Consumer<ImportModel> shown) {
        editor = shown;
    }

    public void edit(Step.Source source) {
        notices.errors().clear();
        editor.accept(settingsOf(source));
    }

    public ImportModel settingsOf(Step.Source source) {
        Map<String, String> known = tabOf(source).map(found::get).orElse(Map.of());
        return new ImportModel(source, known, session.settings(), activities);
    }

    /** What gives a table the problems that this one has now. */
    public Consumer<String> problemsOf(String table) {
        List<Flaw> own = problems.stream()
                .filter(flaw -> flaw.source().table().equals(table))
                .toList();
        return name -> setProblems(
                name,
                own.stream()
                        .map(flaw -> new Flaw(
                                Step.Source.of(
                                        name,
                                        flaw.source().file(),
                                        flaw.source().options()),
                                flaw.problem()))
                        .toList());
    }

    /** Imports into the source's tab, or beside it if a script has changed that. A failure leaves the table as it was. */
    public void importAgain(Step.Source wanted) {
        notices.errors().clear();
        Optional<Step.Source> before = tables.journal()
                .sourceOf(wanted.table())
                .filter(old -> old.file().equals(wanted.file()));
        Step.Source source = before.isPresent()
                ? wanted
                : Step.Source.of(tables.freeName(Path.of(wanted.file())), wanted.file(), wanted.options());
        tables.record(source);
        OpenTable tab = tables.load(source, failure -> {
            before.ifPresentOrElse(this::goBackTo, () -> tables.remove(source.table()));
            notices.report(failure);
        });
        tables.selected().set(Optional.of(tab));
    }

    /** Imports a source again, without setting any row aside. */
    public void keepAllRows(Step.Source source) {
        Map<String, List<String>> options = new TreeMap<>(source.options());
        options.put(ImportOptions.SET_ASIDE, List.of("FALSE"));
        importAgain(Step.Source.of(source.table(), source.file(), options));
    }

    @Override
    public void started(OpenTable tab) {
        watch(tab).stopFollowing();
    }

    @Override
    public void ended(OpenTable tab, Step.Source source, Opened opened) {
        watch(tab).importEnded();
        found.put(tab, opened.settings());
        setProblems(source.table(), Flaw.of(source, opened.problems(), opened.problemCount()));
    }

    @Override
    public void removed(String name) {
        setProblems(name, List.of());
    }

    /** Lists the problems of the files that a table was read from, in place of those that it had. */
    public void setProblems(String table, List<Flaw> flaws) {
        if (problems.stream()
                .filter(flaw -> flaw.source().table().equals(table))
                .toList()
                .equals(flaws)) {
            return;
        }
        problems.removeIf(flaw -> flaw.source().table().equals(table));
        if (!flaws.isEmpty()) {
            problems.addAll(0, flaws);
        }
    }

    @Override
    public void failed(Step.Source source, Throwable failure) {
        boolean beyondSettings = Failures.isCancellation(failure) || failure.getCause() instanceof IOException;
        if (!beyondSettings && !notices.errors().isEmpty()) {
            failed.set(Optional.of(source));
        }
    }

    @Override
    public void close() {
        watches.values().forEach(WatchModel::close);
    }

    private Optional<OpenTable> tabOf(Step.Source source) {
        return tables.open().stream()
                .filter(tab -> watch(tab).source().map(Step::bare).equals(Optional.of(source.bare())))
                .findFirst();
    }

    private void goBackTo(Step.Source source) {
        tables.record(source);
        activities.start(
                "Show " + source.table() + " as it was",
                _ -> session.snapshot(source.table())
                        .map(snapshot -> new Sheet(snapshot, session.settings().zone())),
                kept -> kept.ifPresentOrElse(
                        sheet -> {
                            if (tabOf(source).isPresent()) {
                                tables.show(source.table(), sheet);
                            } else {
                                sheet.close();
                            }
                        },
                        () -> tables.remove(source.table())),
                notices::report);
    }

    private void forgetClosedTabs() {
        for (OpenTable tab : List.copyOf(watches.keySet())) {
            if (!tables.open().contains(tab)) {
                watch(tab).close();
                watches.remove(tab);
                found.remove(tab);
            }
        }
    }
}
