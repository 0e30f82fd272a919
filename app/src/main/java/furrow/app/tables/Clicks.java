package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.filter.FilterText;
import furrow.app.filter.ValuesModel;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.PivotQuery;
import furrow.app.text.QueryText;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What each click does to a tab's query. */
public final class Clicks {
    private final OpenTable table;
    private final GridModel grid;
    private final Session session;
    private final Activities activities;
    private final Notices notices;

    Clicks(OpenTable table, Session session, Activities activities, Notices notices) {
        this.table = table;
        this.grid = table.grid();
        this.session = session;
        this.activities = activities;
        this.notices = notices;
    }

    /** Sorts by a column: ascending, then descending, then not at all. */
    public void cycleSort(String column, boolean adding) {
        List<SortOrder> now = table.asked().get().sort();
        if (now.contains(new SortOrder(column, true))) {
            table.ask(table.asked().get().withSort(adding ? without(now, column) : List.of()), false);
        } else {
            sort(new SortOrder(column, now.contains(new SortOrder(column, false))), adding);
        }
    }

    /** Sorts by a key alone, or by it among the present ones. */
    public void sort(SortOrder key, boolean adding) {
        if (isAmbiguous(key.column())) {
            notices.report(ambiguity(key.column()));
            return;
        }
        List<SortOrder> now = adding ? table.asked().get().sort() : List.of();
        table.ask(
                table.asked().get().withSort(replaced(now, old -> old.column().equals(key.column()), Optional.of(key))),
                false);
    }

    /** Sets the text of a column's filter box, or throws a {@link FurrowException} that says why it cannot be read. */
    public void filter(String column, String typed, boolean amending) {
        if (isAmbiguous(column)) {
            throw ambiguity(column);
        }
        Optional<Filter> filter = typed.isBlank()
                ? Optional.empty()
                : Optional.of(
                        new Filter(column, typed.strip(), FilterText.read(typed).condition(column, typeOf(column))));
        replaceFilter(old -> old.column().equals(column), filter, amending);
    }

    /** Keeps the rows that have a text in any column. */
    public void find(String sought, boolean amending) {
        Optional<Filter> filter = grid.sheet()
                .filter(_ -> !sought.isBlank())
                .map(sheet -> new Filter("", sought.strip(), FilterText.search(sheet.table(), sought)));
        replaceFilter(Filter::searches, filter, amending);
    }

    /** Keeps the rows that have the focused cell's value, or drops them. */
    public void filterByCell(boolean keep) {
        int position = grid.focusedPosition();
        long row = grid.selection().row();
        if (position < 0 || grid.rows() == 0) {
            return;
        }
        String column = grid.name(grid.selection().column());
        DataType type = typeOf(column);
        // Read anew: the grid keeps only the start of a long text.
        withSheet(
                "Read the cell",
                (snapshot, _) -> FilterText.term(
                        type,
                        snapshot.cells(position, row, 1, session.settings().zone())[0]),
                term -> {
                    FilterText now = FilterText.read(grid.marks().typed().getOrDefault(column, ""));
                    List<String> terms =
                            new ArrayList<>(!keep && now.negated() && now.exact() ? now.terms() : List.of());
                    terms.add(term);
                    FilterText next = new FilterText(!keep, true, terms);
                    if (keep || now.terms().isEmpty() || terms.size() > 1) {
                        filterOrReport(column, next.typed(), false);
                    } else {
                        // The box holds something else, and dropping a value must not bring other rows back.
                        table.addFilter(next.condition(column, type));
                    }
                });
    }

    /** The model for a column's list of values, unless the table is still on its way. */
    public Optional<ValuesModel> values(String column) {
        RowQuery now = table.shown().get();
        RowQuery others = now.withSort(List.of())
                .withShownFilters(
                        replaced(now.shownFilters(), old -> old.column().equals(column), Optional.empty()));
        boolean[] amending = {false};
        return table.source()
                .map(source -> new ValuesModel(
                        new ValuesModel.Subject(
                                others.script(table.name(), source),
                                column,
                                typeOf(column),
                                grid.marks().typed().getOrDefault(column, "")),
                        session,
                        activities,
                        typed -> {
                            filterOrReport(column, typed, amending[0]);
                            amending[0] = true;
                        }));
    }

    public void showAllRows() {
        table.ask(RowQuery.NONE, false);
    }

    public void pivot(Pivot pivot) {
        table.ask(table.asked().get().withPivot(pivot), false);
    }

    /** Shows the rows behind the focused cell of a pivot. */
    public void drill() {
        RowQuery now = table.shown().get();
        Table source = table.bound();
        if (!now.pivot().groups() || source == null || grid.rows() == 0 || grid.columns() == 0) {
            return;
        }
        PivotQuery query = now.pivotQuery(source);
        long row = grid.selection().row();
        int position = grid.focusedPosition();
        withSheet(
                "Find the cell's rows",
                (answer, monitor) -> query.drill(answer, row, position, QueryText.name(table.name()), session, monitor),
                conditions -> table.ask(
                        RowQuery.NONE.withFilters(Stream.concat(
                                        now.filters().stream(),
                                        conditions.stream().map(Filter::of))
                                .distinct()
                                .toList()),
                        false));
    }

    /** Reads from the shown sheet in the background, and drops the answer if another is shown by then. */
    private <T> void withSheet(String title, BiFunction<Snapshot, Monitor, T> read, Consumer<T> done) {
        Sheet sheet = grid.sheet().orElseThrow();
        Snapshot snapshot = sheet.borrow();
        Function<Monitor, T> work = monitor -> {
            try (snapshot) {
                return read.apply(snapshot, monitor);
            }
        };
        Consumer<T> ifStillShown = answer -> grid.sheet().filter(sheet::equals).ifPresent(_ -> done.accept(answer));
        activities.start(title, work, ifStillShown, notices::report);
    }

    private void filterOrReport(String column, String typed, boolean amending) {
        try {
            filter(column, typed, amending);
        } catch (FurrowException failure) {
            notices.report(failure);
        }
    }

    private void replaceFilter(Predicate<Filter> old, Optional<Filter> filter, boolean amending) {
        RowQuery now = table.asked().get();
        table.ask(now.withShownFilters(replaced(now.shownFilters(), old, filter)), amending);
    }

    private DataType typeOf(String column) {
        return grid.sheet()
                .map(Sheet::table)
                .filter(shown -> shown.position(column) >= 0)
                .map(shown -> shown.column(shown.position(column)).type())
                .orElse(DataType.TEXT);
    }

    private boolean isAmbiguous(String column) {
        List<String> names = grid.sheet().map(sheet -> sheet.table().names()).orElse(List.of());
        return names.indexOf(column) != names.lastIndexOf(column);
    }

    private static FurrowException ambiguity(String column) {
        return FurrowException.name("two columns are named " + column + ". Rename one to sort or filter by it.");
    }

    private static List<SortOrder> without(List<SortOrder> keys, String column) {
        return replaced(keys, key -> key.column().equals(column), Optional.empty());
    }

    /** The list with the new item where the old one was, or else at its end. */
    private static <T> List<T> replaced(List<T> list, Predicate<T> old, Optional<T> item) {
        return Stream.concat(
                        list.stream().flatMap(each -> old.test(each) ? item.stream() : Stream.of(each)), item.stream())
                .distinct()
                .toList();
    }
}
