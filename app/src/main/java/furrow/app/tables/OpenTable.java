package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import furrow.app.filter.Filter;
import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.journal.Step;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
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
    private final StringProperty name;
    private final Notices notices;
    private final Consumer<Table> rebind;
    private final TabWork work;
    private final Display display;
    private final Loader loader;
    private final Questions questions;
    private final Clicks clicks;
    private final PivotClicks pivots;
    private final ReadingsModel readings;
    private final ShownQuery shownQuery;
    private final BooleanProperty importing = new SimpleBooleanProperty();
    private final BooleanProperty charting = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<ViewState.Detail>> detail = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty earlier = new SimpleBooleanProperty();
    private final List<Consumer<UnaryOperator<String>>> renameListeners = new ArrayList<>();
    private String news = "";
    private boolean inFront;

    /** {@code rebind} gives the variable an earlier result again. */
    OpenTable(String name, Session session, Activities activities, Notices notices, Consumer<Table> rebind) {
        this.name = new SimpleStringProperty(name);
        this.notices = notices;
        this.rebind = rebind;
        work = new TabWork(activities);
        display = new Display(new GridModel(activities.window(), activities.monitorFor("Scrolling"), notices::report));
        loader = new Loader(session, activities, work, display);
        questions = new Questions(this, session, activities, notices, work, display);
        clicks = new Clicks(this, session, activities, notices);
        pivots = new PivotClicks(this, questions, notices);
        readings = new ReadingsModel(grid(), session, activities, notices);
        shownQuery = new ShownQuery(this, session, activities, notices);
    }

    /** The variable that holds the table. */
    public String name() {
        return name.get();
    }

    /** Calls the listener whenever the variable gets another name. */
    public void onNewName(Runnable listener) {
        name.subscribe((_, _) -> listener.run());
    }

    void setName(String other) {
        name.set(other);
        if (source().isPresent() && !asked().get().equals(RowQuery.NONE)) {
            questions.repeat();
        }
    }

    public boolean isResult() {
        return name().equals(Tables.RESULT);
    }

    /** Whether the grid has only the first rows of a remote table. */
    public boolean isPreview() {
        return grid().sheet().filter(sheet -> sheet.table().previewOf() != null).isPresent();
    }

    /** Not a pivot's figures, the first rows of a server's table or of an import, or an earlier version. */
    public boolean showsOwnRows() {
        return grid().columns() > 0
                && !isPreview()
                && !shown().get().pivot().groups()
                && source().map(Table::names)
                        .equals(grid().sheet().map(sheet -> sheet.table().names()));
    }

    public String title() {
        return isResult() ? "Result" : Visible.of(name());
    }

    public GridModel grid() {
        return display.grid();
    }

    public Clicks clicks() {
        return clicks;
    }

    public PivotClicks pivots() {
        return pivots;
    }

    public ReadingsModel readings() {
        return readings;
    }

    /** The query whose answer is shown, or empty for a variable as it stands. */
    public ReadOnlyStringProperty query() {
        return display.query();
    }

    public ShownQuery shownQuery() {
        return shownQuery;
    }

    /** What clicks have asked for, as far as the grid shows its answer. */
    public ReadOnlyObjectProperty<RowQuery> shown() {
        return display.shown();
    }

    /** Whether the tab shows the chart in place of the grid. */
    public BooleanProperty charting() {
        return charting;
    }

    /** The table that is shown under this one, and follows its selection. */
    ObjectProperty<Optional<ViewState.Detail>> detail() {
        return detail;
    }

    public ViewState state() {
        RowQuery rows = asked().get();
        List<ViewState.NamedPivot> named = questions.pivots().all().stream()
                .map(kept -> new ViewState.NamedPivot(
                        kept, display.layout(Optional.of(kept.pivot().name()))))
                .toList();
        return new ViewState(
                rows,
                display.layout(Optional.empty()),
                display.layout(Optional.of(rows.pivot().name())),
                named,
                charting.get(),
                detail.get().stream().toList());
    }

    /** Brings back a stored view; if the table is still on its way, as soon as it is there. */
    public void restore(ViewState state) {
        Map<Optional<String>, Arrangement> layouts = new HashMap<>();
        state.pivots()
                .forEach(kept -> layouts.put(Optional.of(kept.rows().pivot().name()), kept.columns()));
        layouts.put(Optional.of(state.rows().pivot().name()), state.groupColumns());
        layouts.put(Optional.empty(), state.columns());
        display.layOut(layouts);
        questions.pivots().all().clear();
        charting.set(state.charting());
        detail.set(state.details().stream().findFirst());
        if (state.rows().onlyCompares()
                && state.pivots().stream().allMatch(kept -> kept.rows().onlyCompares())) {
            state.pivots().forEach(kept -> questions.pivots().note(kept.rows()));
            ask(state.rows(), false);
        } else {
            notices.report(FurrowException.value("the stored filters of " + title()
                    + " do more than compare values, so they were not run. Filter the table again."));
        }
    }

    /** Keeps only the shown rows that meet a condition on the shown columns. QueryText writes such conditions. */
    public void addFilter(String condition) {
        ask(
                asked().get()
                        .withShownFilters(
                                Stream.concat(asked().get().shownFilters().stream(), Stream.of(Filter.of(condition)))
                                        .distinct()
                                        .toList()),
                false);
    }

    /** The shown rows as they were before a sort, if that is all that was asked: in that order they are far quicker to read. */
    public Table withoutSort(Table rows) {
        Table plain = bound();
        boolean onlySorted =
                plain != null && shown().get().withSort(List.of()).equals(RowQuery.NONE) && rows.isViewOf(plain);
        return onlySorted ? new Table(rows.names(), requireNonNull(plain).columns()) : rows;
    }

    public ReadOnlyBooleanProperty importing() {
        return importing;
    }

    /** The variable's table when it was last shown. */
    @Nullable
    Table bound() {
        return questions.bound();
    }

    /** The variable's table, for its names and types, once it is all there and unless an earlier one is shown. */
    public Optional<Table> source() {
        return Optional.ofNullable(bound()).filter(_ -> !importing.get() && !earlier.get());
    }

    /** What clicks have asked for, though its answer may still be on its way. */
    ReadOnlyObjectProperty<RowQuery> asked() {
        return questions.asked();
    }

    /** Writes the query and runs it like any other. One that amends the last takes its place for Back and Forward. */
    void ask(RowQuery rows, boolean amending) {
        if (earlier.get()) {
            notices.tell("This is the table as it was. Go back to its last step to sort or filter it.");
        } else {
            questions.ask(rows, amending);
        }
    }

    /** Whether there is an answer so many steps ahead; behind, for a negative number. */
    public boolean canGo(int steps) {
        return source().isPresent() && questions.canGo(steps);
    }

    public void go(int steps) {
        if (canGo(steps)) {
            questions.go(steps, rebind);
        }
    }

    /** Whether the grid shows the table as it was after an earlier step. */
    public ReadOnlyBooleanProperty earlier() {
        return earlier;
    }

    /** Takes over the sheet of an earlier state of the table, and shows it without the clicks. */
    public void showEarlier(Sheet sheet) {
        work.supersede();
        earlier.set(true);
        display.present(sheet, RowQuery.NONE, "", true);
    }

    public void showPresent() {
        if (earlier.get()) {
            earlier.set(false);
            questions.repeat();
        }
    }

    /** Says how some work on this table went. The status bar shows that whenever the tab is in front. */
    public void tell(String text) {
        news = text;
        setInFront(inFront);
    }

    void setInFront(boolean now) {
        inFront = now;
        if (now) {
            notices.tell(news);
        }
    }

    /** Whenever a step renames columns, the listener is given what turns an old name into the new one. */
    public void onRename(Consumer<UnaryOperator<String>> listener) {
        renameListeners.add(listener);
    }

    void renamed(UnaryOperator<String> newName) {
        detail.set(
                detail.get().map(link -> new ViewState.Detail(link.table(), link.key(), newName.apply(link.column()))));
        renameListeners.forEach(listener -> listener.accept(newName));
    }

    /** Imports a file, showing its rows as they are read. Neither receiver is called if the tab has moved on. */
    void load(Step.Source source, BiConsumer<Step.Source, Opened> loaded, Consumer<Throwable> abandoned) {
        earlier.set(false);
        importing.set(true);
        loader.load(
                source,
                done -> {
                    replace(done.sheet(), false);
                    loaded.accept(done.read(), done.opened());
                },
                abandoned);
    }

    /** Shows the variable's new table. A result that is not the same one renewed starts without clicks. */
    void replace(Sheet sheet, boolean renewed) {
        earlier.set(false);
        questions.replace(sheet, renewed);
        importing.set(false);
    }

    void close() {
        work.supersede();
        readings.close();
        shownQuery.close();
        questions.close();
        grid().close();
    }
}
