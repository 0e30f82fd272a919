package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.PivotQuery;
import furrow.app.text.QueryText;
import furrow.engine.table.Table;
import java.util.List;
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

    /** Another pivot has other columns, so what was asked of the old ones goes. */
    RowQuery withPivot(Pivot changed) {
        return changed.equals(pivot) ? this : new RowQuery(filters, changed, List.of(), List.of());
    }

    boolean onlyCompares() {
        return Stream.concat(filters.stream(), groupFilters.stream()).allMatch(Filter::onlyCompares);
    }

    /** The query on a variable; its table gives the names and types. */
    public String script(String variable, Table source) {
        String name = QueryText.name(variable);
        return (pivot.groups() ? pivotQuery(source).script(name) : name)
                + (shownFilters().isEmpty() ? "" : "[" + condition(shownFilters()) + "]")
                + (sort.isEmpty() ? "" : "[" + order() + "]");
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

    PivotQuery pivotQuery(Table source) {
        return new PivotQuery(pivot, source, condition());
    }

    private static String condition(List<Filter> all) {
        return QueryText.all(all.stream().map(Filter::condition).toList());
    }
}
