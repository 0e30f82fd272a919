package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.filter.FilterText;
import furrow.app.filter.ValuesModel;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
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
        RowQuery now = table.asked().get();
        table.ask(now.withShownFilters(typedInto(now.shownFilters(), shown(), column, typed)), amending);
    }

    /** The filters on a table after a text is typed into a column's box. */
    static List<Filter> typedInto(List<Filter> filters, Table rows, String column, String typed) {
        Optional<Filter> filter = typed.isBlank()
                ? Optional.empty()
                : Optional.of(new Filter(
                        column, typed.strip(), FilterText.read(typed).condition(column, typeOf(rows, column))));
        return replaced(filters, old -> old.column().equals(column), filter);
    }

    /** Keeps the rows that meet a condition, in place of an earlier one. Either may be empty. */
    public void swapFilter(String before, String condition) {
        Optional<Filter> filter = Optional.of(Filter.of(condition)).filter(_ -> !condition.isEmpty());
        RowQuery now = table.asked().get();
        table.ask(
                now.withShownFilters(replaced(now.shownFilters(), Filter.of(before)::equals, filter)),
                !before.isEmpty() && filter.isPresent());
    }

    /** Keeps the rows that have a text in any column. */
    public void find(String sought, boolean amending) {
        Optional<Filter> filter = grid.sheet()
                .filter(_ -> !sought.isBlank())
                .map(sheet -> new Filter("", sought.strip(), FilterText.search(sheet.table(), sought)));
        RowQuery now = table.asked().get();
        table.ask(now.withShownFilters(replaced(now.shownFilters(), Filter::searches, filter)), amending);
    }

    /** Keeps the rows that have the focused cell's value, or drops them. */
    public void filterByCell(boolean keep) {
        int position = grid.focusedPosition();
        long row = grid.selection().row();
        if (position < 0 || grid.rows() == 0) {
            return;
        }
        String column = grid.name(grid.selection().column());
        DataType type = typeOf(shown(), column);
        // Read anew: the grid keeps only the start of a long text.
        withSheet(
                "Read the cell",
                sheet -> {
                    if (sheet.label(position, row).isPresent()) {
                        throw FurrowException.value("a total is no value of " + column + ". Choose a cell of a group.");
                    }
                    return FilterText.term(type, sheet.snapshot().cells(position, row, 1, sheet.zone())[0]);
                },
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
        return values(
                table.shown().get(), shown(), column, (typed, amending) -> filterOrReport(column, typed, amending));
    }

    /** {@code answer} has the columns of the query's answer. {@code filter} hears of each choice, and whether it amends one. */
    Optional<ValuesModel> values(RowQuery query, Table answer, String column, BiConsumer<String, Boolean> filter) {
        RowQuery others =
                query.withSort(List.of()).withShownFilters(typedInto(query.shownFilters(), answer, column, ""));
        String now = query.shownFilters().stream()
                .filter(old -> old.column().equals(column))
                .map(Filter::typed)
                .findFirst()
                .orElse("");
        boolean[] amending = {false};
        return table.source()
                .map(source -> new ValuesModel(
                        new ValuesModel.Subject(
                                others.script(table.name(), source, column), column, typeOf(answer, column), now),
                        session,
                        activities,
                        typed -> {
                            filter.accept(typed, amending[0]);
                            amending[0] = true;
                        }));
    }

    public void showAllRows() {
        table.ask(RowQuery.NONE, false);
    }

    /** Reads from the shown sheet in the background, and drops the answer if another is shown by then. */
    <T> void withSheet(String title, Function<Sheet, T> read, Consumer<T> done) {
        Sheet sheet = grid.sheet().orElseThrow();
        Sheet held = sheet.share();
        Function<Monitor, T> work = _ -> {
            try (held) {
                return read.apply(held);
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

    private Table shown() {
        return grid.sheet().map(Sheet::table).orElseGet(() -> new Table(List.of(), List.of()));
    }

    private static DataType typeOf(Table rows, String column) {
        return rows.position(column) < 0
                ? DataType.TEXT
                : rows.column(rows.position(column)).type();
    }

    private boolean isAmbiguous(String column) {
        List<String> names = shown().names();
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
