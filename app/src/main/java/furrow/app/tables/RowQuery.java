package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.PivotQuery;
import furrow.app.pivot.Tabulation;
import furrow.app.text.QueryText;
import furrow.engine.Session;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What clicks have asked of a table, in the order in which it is done: filter, group, filter the groups, sort.
 *
 * @param groupFilters the filters on the pivot's answer
 */
public record RowQuery(List<Filter> filters, Pivot pivot, List<Filter> groupFilters, List<SortOrder> sort) {
    public static final RowQuery NONE = new RowQuery(List.of(), Pivot.NONE, List.of(), List.of());

    public RowQuery {
        filters = List.copyOf(filters);
        groupFilters = List.copyOf(groupFilters);
        sort = List.copyOf(sort);
    }

    /** The filters on the columns that the grid shows. */
    public List<Filter> shownFilters() {
        return pivot.groups() ? groupFilters : filters;
    }

    /** What is looked for in all the shown columns, or empty. */
    String sought() {
        return shownFilters().stream()
                .filter(Filter::searches)
                .map(Filter::typed)
                .findFirst()
                .orElse("");
    }

    RowQuery withShownFilters(List<Filter> changed) {
        return pivot.groups() ? new RowQuery(filters, pivot, changed, sort) : withFilters(changed);
    }

    RowQuery withFilters(List<Filter> changed) {
        return new RowQuery(changed, pivot, groupFilters, sort);
    }

    RowQuery withSort(List<SortOrder> changed) {
        return new RowQuery(filters, pivot, groupFilters, changed);
    }

    /** Other keys or measures give other columns, so what was asked of the old ones goes. */
    RowQuery withPivot(Pivot changed) {
        if (!changed.groups()) {
            return pivot.groups() ? NONE.withFilters(filters) : this;
        }
        boolean sameFigures =
                changed.withTotals(pivot.totals(), pivot.subtotals()).asksTheSameAs(pivot);
        RowQuery next = new RowQuery(filters, changed, groupFilters, sort);
        return changed.asksTheSameAs(pivot)
                ? next
                : next.onlyAbout(column -> sameFigures && !column.isEmpty() && !namesTotal(column));
    }

    /** Other rows may lack a column of the pivot, so what was asked of those columns goes. */
    RowQuery withRowFilters(List<Filter> changed, Table source) {
        return withFilters(changed).onlyAbout(pivotQuery(source)::alwaysHas);
    }

    /** Whether the two have the same answer, however their pivots are named and folded. */
    boolean asksTheSameAs(RowQuery other) {
        return pivot.asksTheSameAs(other.pivot) && withPivot(other.pivot).equals(other);
    }

    boolean onlyCompares() {
        return Stream.concat(filters.stream(), groupFilters.stream()).allMatch(Filter::onlyCompares)
                && pivot.onlyCompares();
    }

    /** The query on a variable; its table gives the names and types. Of a pivot's totals it has only the columns that it needs. */
    public String script(String variable, Table source) {
        return script(variable, source, "");
    }

    /** Like the other {@code script}, with a column that is needed afterwards. */
    String script(String variable, Table source, String column) {
        String name = QueryText.name(variable);
        return (pivot.groups() ? pivotQuery(source).script(name, namesTotal(column + brackets())) : name) + brackets();
    }

    /** The sheet of a variable's pivot, with its totals. It reads rows. */
    Sheet tabulate(String variable, Table source, Session session, Monitor monitor) {
        Tabulation.Refinement refinement = new Tabulation.Refinement(brackets(), !groupFilters.isEmpty(), sort);
        return Tabulation.run(pivotQuery(source), variable, refinement, session, monitor);
    }

    /** The sort as a query's {@code i}, or empty. */
    public String order() {
        return sort.isEmpty()
                ? ""
                : sort.stream()
                        .map(key -> (key.descending() ? "-" : "") + QueryText.name(key.column()))
                        .collect(Collectors.joining(", ", "order(", ")"));
    }

    /** The filters on the table's own rows as one condition, or empty. */
    public String condition() {
        return condition(filters);
    }

    private String brackets() {
        return (shownFilters().isEmpty() ? "" : "[" + condition(shownFilters()) + "]")
                + (sort.isEmpty() ? "" : "[" + order() + "]");
    }

    /** Keeps the sort keys and the filters of the groups that are about these columns. */
    private RowQuery onlyAbout(Predicate<String> columns) {
        return new RowQuery(
                filters,
                pivot,
                groupFilters.stream()
                        .filter(filter -> columns.test(filter.column()))
                        .toList(),
                sort.stream().filter(key -> columns.test(key.column())).toList());
    }

    private static boolean namesTotal(String text) {
        return text.contains(PivotQuery.TOTAL);
    }

    private PivotQuery pivotQuery(Table source) {
        return new PivotQuery(pivot, source, condition());
    }

    private static String condition(List<Filter> all) {
        return QueryText.all(all.stream().map(Filter::condition).toList());
    }
}
