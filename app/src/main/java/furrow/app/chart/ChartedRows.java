package furrow.app.chart;

import furrow.app.filter.Filter;
import furrow.app.tables.OpenTable;
import furrow.app.tables.RowQuery;
import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a tab's chart shows. They are those of the grid, except that the chart keeps all of them while a pick in it
 * filters the grid. It belongs to the window's thread.
 */
final class ChartedRows {
    private final OpenTable table;
    private final ShownRows shown;
    private final Set<Filter> picks = new HashSet<>();
    private Optional<Rows> last = Optional.empty();
    private @Nullable Held held;
    private String condition = "";

    record Rows(Table table, PivotShape pivot, ZoneId zone) {}

    /** The rows from before a pick, and the table and the query that they came from. */
    private record Held(Snapshot snapshot, Rows rows, Optional<Table> source, List<Object> query) {}

    ChartedRows(OpenTable table) {
        this.table = table;
        shown = new ShownRows(table);
    }

    /** None during an import. Their table is alive at this moment. */
    Optional<Rows> get() {
        if (held != null && !(held.source.equals(table.source()) && held.query.equals(queryWithoutPicks()))) {
            release();
        }
        if (held != null) {
            return Optional.of(held.rows);
        }
        Optional<Table> now = shown.get();
        if (!now.equals(last.map(Rows::table))) {
            last = now.flatMap(rows -> table.grid()
                    .sheet()
                    .map(sheet -> new Rows(
                            rows, PivotShape.of(sheet, table.shown().get().pivot()), sheet.zone())));
        }
        return last;
    }

    void onChange(Runnable listener) {
        shown.onChange(listener);
    }

    /** Calls the listener when the user takes the pick's filter off the grid. */
    void onFilterRemoved(Runnable listener) {
        table.shown().subscribe((before, now) -> {
            if (before.shownFilters().contains(Filter.of(condition))
                    && !now.shownFilters().contains(Filter.of(condition))) {
                listener.run();
            }
        });
    }

    /** Has the grid show only the rows that meet a condition; or all again, for an empty one. */
    void filterGrid(String picked) {
        Optional<Rows> rows = get();
        if (picked.equals(condition) || rows.isEmpty()) {
            return;
        }
        if (held == null) {
            held = new Held(new Snapshot(rows.get().table), rows.get(), table.source(), queryWithoutPicks());
        }
        String before = condition;
        condition = picked;
        picks.add(Filter.of(picked));
        table.clicks().swapFilter(before, picked);
    }

    /** From now on the chart shows the grid's rows again, and a pick's filter is one like any other. */
    void release() {
        if (held != null) {
            held.snapshot.close();
        }
        held = null;
        picks.clear();
        condition = "";
    }

    /** The order of rows matters only to the chart of a pivot. */
    private List<Object> queryWithoutPicks() {
        RowQuery query = table.shown().get();
        List<Filter> filters = Stream.concat(query.filters().stream(), query.groupFilters().stream())
                .filter(filter -> !picks.contains(filter))
                .toList();
        return List.of(filters, query.pivot(), query.pivot().groups() ? query.sort() : List.of());
    }
}
