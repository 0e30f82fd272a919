package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import furrow.app.filter.Filter;
import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.journal.Step;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.app.work.Notices;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One tab: a variable's table, perhaps seen through the query that clicks have written, which leaves the variable as it is. */
public final class OpenTable {
    private static final int MOST_MILLIS_HELD_BACK = 250;
    private static final int LONGEST_TITLE = 200;

    private final String name;
    private final Session session;
    private final Activities activities;
    private final Notices notices;
    private final Consumer<Table> rebind;
    private final GridModel grid;
    private final StringProperty query = new SimpleStringProperty("");
    private final BooleanProperty importing = new SimpleBooleanProperty();
    private final CompletableFuture<Boolean> firstRows = new CompletableFuture<>();
    private @Nullable Table bound;

    private @Nullable Activity pending;
    private final Trail trail;
    private final ObjectProperty<RowQuery> shown = new SimpleObjectProperty<>(RowQuery.NONE);
    private final BooleanProperty charting = new SimpleBooleanProperty();
    private final ObjectProperty<RowQuery> asked = new SimpleObjectProperty<>(RowQuery.NONE);
    private final Clicks clicks;
    private final ReadingsModel readings;

    // The layout that is not in use: that of the groups while rows are shown, and the other way round.
    private Arrangement shelved = Arrangement.NONE;
    private int generation;

    /** {@code rebind} gives the variable an earlier result again. */
    OpenTable(String name, Session session, Activities activities, Notices notices, Consumer<Table> rebind) {
        this.rebind = rebind;
        this.name = name;
        this.session = session;
        this.activities = activities;
        this.notices = notices;
        trail = new Trail(activities::quietly);
        grid = new GridModel(activities.window(), activities.monitorFor("Scrolling"), notices::report);
        clicks = new Clicks(this, session, activities, notices);
        readings = new ReadingsModel(grid, session, activities, notices);
        grid.onChange(() -> {
            if (!firstRows.isDone() && grid.isFilled()) {
                firstRows.complete(true);
            }
        });
    }

    /** The variable that holds the table. */
    public String name() {
        return name;
    }

    public boolean isResult() {
        return name.equals(Tables.RESULT);
    }

    /** Whether the grid has only the first rows of a remote table. */
    public boolean isPreview() {
        return grid().sheet().filter(sheet -> sheet.table().previewOf() != null).isPresent();
    }

    public String title() {
        return isResult() ? "Result" : Visible.of(name);
    }

    public GridModel grid() {
        return grid;
    }

    public Clicks clicks() {
        return clicks;
    }

    public ReadingsModel readings() {
        return readings;
    }

    /** The query whose answer is shown, or empty for a variable as it stands. */
    public ReadOnlyStringProperty query() {
        return query;
    }

    /** What clicks have asked for, as far as the grid shows its answer. */
    public ReadOnlyObjectProperty<RowQuery> shown() {
        return shown;
    }

    /** Whether the tab shows the chart in place of the grid. */
    public BooleanProperty charting() {
        return charting;
    }

    public ViewState state() {
        boolean grouped = shown.get().pivot().groups();
        Arrangement inUse = grid.arrangement();
        return new ViewState(asked.get(), grouped ? shelved : inUse, grouped ? inUse : shelved, charting.get());
    }

    /** Brings back a stored view; if the table is still on its way, as soon as it is there. */
    public void restore(ViewState state) {
        boolean grouped = shown.get().pivot().groups();
        shelved = grouped ? state.columns() : state.groupColumns();
        grid.arrange(grouped ? state.groupColumns() : state.columns());
        charting.set(state.charting());
        if (state.rows().onlyCompares()) {
            ask(state.rows(), false);
        } else {
            notices.report(FurrowException.value("the stored filters of " + title()
                    + " do more than compare values, so they were not run. Filter the table again."));
        }
    }

    /** Keeps only the shown rows that meet a condition on the shown columns. QueryText writes such conditions. */
    public void addFilter(String condition) {
        ask(
                asked.get()
                        .withShownFilters(
                                Stream.concat(asked.get().shownFilters().stream(), Stream.of(Filter.of(condition)))
                                        .distinct()
                                        .toList()),
                false);
    }

    /** The shown rows as they were before a sort, if that is all that was asked: in that order they are far quicker to read. */
    public Table withoutSort(Table rows) {
        Table plain = bound;
        boolean onlySorted =
                plain != null && shown.get().withSort(List.of()).equals(RowQuery.NONE) && rows.isViewOf(plain);
        return onlySorted ? new Table(rows.names(), requireNonNull(plain).columns()) : rows;
    }

    public ReadOnlyBooleanProperty importing() {
        return importing;
    }

    /** The variable's table when it was last shown. */
    @Nullable
    Table bound() {
        return bound;
    }

    /** The variable's table, for its names and types, once it is all there. */
    Optional<Table> source() {
        return Optional.ofNullable(bound).filter(_ -> !importing.get());
    }

    /** What clicks have asked for, though its answer may still be on its way. */
    ReadOnlyObjectProperty<RowQuery> asked() {
        return asked;
    }

    /** Writes the query and runs it like any other. One that amends the last takes its place for Back and Forward. */
    void ask(RowQuery rows, boolean amending) {
        if (rows.equals(asked.get())) {
            return;
        }
        if (bound == null || importing.get()) {
            asked.set(rows);
            notices.tell("This will be done as soon as the table is imported");
        } else {
            run(rows, () -> trail.add(rows, isResult() ? bound : null, amending), () -> {});
        }
    }

    /** Whether there is an answer so many steps ahead; behind, for a negative number. */
    public boolean canGo(int steps) {
        return !importing.get() && trail.peek(steps).isPresent();
    }

    public void go(int steps) {
        if (canGo(steps)) {
            Trail.Step step = trail.peek(steps).orElseThrow();
            trail.move(steps);
            Table result = step.table();
            if (result != null) {
                rebind.accept(result);
                bound = result;
            }
            run(step.query(), () -> {}, this::showPlain);
        }
    }

    private void run(RowQuery rows, Runnable succeeded, Runnable failed) {
        int mine = supersede();
        asked.set(rows);
        String script;
        try {
            script = rows.script(name, requireNonNull(bound));
        } catch (FurrowException failure) {
            asked.set(shown.get());
            notices.report(failure);
            failed.run();
            return;
        }
        pending = activities.start(
                Visible.cut(script, LONGEST_TITLE),
                monitor -> sheetOf(
                        requireNonNull(session.runReadOnly(script, monitor).snapshot())),
                sheet -> ifCurrent(mine, sheet, () -> {
                    succeeded.run();
                    present(sheet, rows, rows.equals(RowQuery.NONE) ? "" : script);
                    notices.tell(Figures.count(sheet.table().rows(), "row") + " in "
                            + Figures.time(requireNonNull(pending).nanos()));
                }),
                failure -> {
                    if (mine == generation) {
                        asked.set(shown.get());
                        notices.report(failure);
                        failed.run();
                    }
                });
    }

    /** The way out when a query no longer fits its table: what the grid shows may be of an earlier one. */
    private void showPlain() {
        run(RowQuery.NONE, () -> trail.add(RowQuery.NONE, isResult() ? bound : null, false), () -> {});
    }

    private void present(Sheet sheet, RowQuery rows, String script) {
        if (!isResult() && rows.equals(shown.get()) && script.equals(query.get())) {
            // The same question of a later state of the table keeps its place.
            grid.update(sheet);
            return;
        }
        Arrangement arrangement = grid.arrangement();
        if (rows.pivot().groups() != shown.get().pivot().groups()) {
            arrangement = shelved;
            shelved = grid.arrangement();
        }
        Map<String, String> typed = new HashMap<>();
        rows.shownFilters().stream()
                .filter(filter -> !filter.typed().isEmpty())
                .forEach(filter -> typed.put(filter.column(), filter.typed()));
        asked.set(rows);
        shown.set(rows);
        query.set(script);
        grid.show(sheet, new GridModel.Marks(rows.sort(), typed, rows.sought()), arrangement);
    }

    /** Imports a file, showing its rows as they are read. A failure closes the tab, unless that has moved on. */
    void load(Step.Source source, BiConsumer<Step.Source, Opened> loaded, Consumer<Throwable> abandoned) {
        int mine = supersede();
        importing.set(true);
        Consumer<Snapshot> preview = snapshot -> {
            Sheet sheet = sheetOf(snapshot);
            activities.window().execute(() -> ifCurrent(mine, sheet, () -> preview(sheet)));
            awaitFirstRows();
        };
        record Loaded(Step.Source read, Opened opened, Sheet sheet) {}
        pending = activities.start(
                "Import " + source.fileName(),
                monitor -> {
                    // A folder's version takes a look at each file, for which its first rows do not wait.
                    FutureTask<Step.Source> version = new FutureTask<>(source::asItIs);
                    if (!Files.isDirectory(Path.of(source.file()))) {
                        version.run();
                    }
                    Opened opened = source.open(session, monitor, preview.andThen(_ -> version.run()));
                    version.run();
                    return new Loaded(version.resultNow(), opened, sheetOf(opened.snapshot()));
                },
                done -> ifCurrent(mine, done.sheet(), () -> {
                    replace(done.sheet(), false);

                    loaded.accept(done.read(), done.opened());
                }),
                failure -> {
                    if (mine == generation) {
                        abandoned.accept(failure);
                    }
                });
    }

    /** Shows the variable's new table, through the same clicks. A result starts without them, unless it is the same one renewed. */
    void replace(Sheet sheet, boolean renewed) {
        supersede();
        Table before = bound;
        bound = sheet.table();
        RowQuery rows = asked.get();
        Table result = isResult() ? bound : null;
        // The first result of a restored tab is the one that its clicks were made on.
        if (isResult() && ((before != null && !renewed) || rows.equals(RowQuery.NONE))) {
            trail.add(RowQuery.NONE, bound, false);
            if (before != null && !before.names().equals(bound.names())) {
                shelved = Arrangement.NONE;
                grid.arrange(Arrangement.NONE);
            }
            present(sheet, RowQuery.NONE, "");
        } else if (!rows.equals(RowQuery.NONE)) {
            activities.quietly(sheet::close);
            if (trail.peek(0).isEmpty()) {
                trail.add(RowQuery.NONE, result, false);
            }
            run(rows, () -> trail.add(rows, result, false), this::showPlain);
        } else {
            trail.add(rows, null, false);
            if (shown.get().equals(rows)) {
                grid.update(sheet);
            } else {
                present(sheet, rows, "");
            }
        }
        importing.set(false);
    }

    void close() {
        supersede();
        readings.close();
        trail.close();
        grid.close();
    }

    /** Rows that are still arriving are not shown under the marks of a query that they have not been through. */
    private void preview(Sheet sheet) {
        if (shown.get().equals(RowQuery.NONE)) {
            grid.update(sheet);
        } else {
            activities.quietly(sheet::close);
        }
    }

    /** Cancels the tab's work, and makes sure that whatever it still delivers is dropped. */
    private int supersede() {
        if (pending != null) {
            pending.monitor().cancel();
        }
        return ++generation;
    }

    private void ifCurrent(int delivered, Sheet sheet, Runnable take) {
        if (delivered == generation) {
            take.run();
        } else {
            sheet.close();
        }
    }

    /** Holds the import back for a moment: once it runs on every core, the first rows take twice as long to appear. */
    private void awaitFirstRows() {
        firstRows
                .completeOnTimeout(false, MOST_MILLIS_HELD_BACK, TimeUnit.MILLISECONDS)
                .join();
    }

    private Sheet sheetOf(Snapshot snapshot) {
        return new Sheet(snapshot, session.settings().zone());
    }
}
