package furrow.app.pivot;

import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.text.Failures;
import furrow.engine.Session;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes a pivot with its totals. Each total is the figure of all the rows that it stands for, never one of the cells
 * beside it, so that means, medians and counts of distinct values are right.
 */
public final class Tabulation {
    private final PivotQuery query;
    private final Scratch scratch;
    private final String source;
    private final int rowKeys;
    private final int columnKeys;
    private final Map<List<Integer>, Table> known = new HashMap<>();

    /**
     * What is asked of a pivot's groups.
     *
     * @param brackets the query text that filters and sorts them
     * @param filtered whether that may drop some
     */
    public record Refinement(String brackets, boolean filtered, List<SortOrder> sort) {}

    private Tabulation(PivotQuery query, Scratch scratch, String variable) {
        this.query = query;
        this.scratch = scratch;
        source = scratch.adopt(variable);
        rowKeys = query.pivot().rows().size();
        columnKeys = query.pivot().columns().size();
    }

    /** The sheet of a variable's pivot, whose outline is a {@link Report}. It reads rows. */
    public static Sheet run(PivotQuery query, String variable, Refinement asked, Session session, Monitor monitor) {
        try (Scratch scratch = new Scratch(session, monitor)) {
            return new Tabulation(query, scratch, variable).sheet(asked);
        } catch (QueryException failure) {
            // It points into a query on parts that the user has never seen.
            throw Failures.isCancellation(failure)
                    ? failure
                    : new FurrowException(
                            failure.category(), "cannot make this pivot: " + Failures.oneLine(failure), failure);
        }
    }

    private Sheet sheet(Refinement asked) {
        Table smallest = cells(rowKeys, columnKeys);
        // Without a row there is nothing to total, and no column to put a total beside.
        List<Integer> depths = smallest.rows() == 0 ? List.of(columnKeys) : query.columnDepths();
        Table wide = scratch.run(query.wide(depths, across -> scratch.name(cells(rowKeys, across))) + asked.brackets());
        ColumnGroups groups = new ColumnGroups(query, smallest, scratch);
        Table leaves = wide.withColumns(positions(rowKeys, wide, groups));
        RowGroups rows = new RowGroups(query.pivot(), leaves, scratch);
        Table lines;
        if (leaves.rows() == 0 || query.pivot().totalDepths(false).isEmpty()) {
            lines = rows.alone();
        } else {
            Table totals = totalRows(wide, asked.filtered());
            lines = rows.with(
                    totals.withColumns(positions(totals.width() - groups.size(), totals, groups)), asked.sort());
        }
        return Report.sheet(new Report.Answer(query, asked.filtered(), leaves, lines, groups), query.pivot(), scratch);
    }

    /** The first columns of a wide table, and then its figures, which are its last, in the order of the report. */
    private static List<Integer> positions(int first, Table wide, ColumnGroups groups) {
        int start = wide.width() - groups.size();
        return Stream.concat(
                        IntStream.range(0, first).boxed(),
                        groups.order().stream().map(at -> start + at))
                .toList();
    }

    /** Their depth, their keys, and their figures. Like a spreadsheet's, they leave out the groups that a filter drops. */
    private Table totalRows(Table wide, boolean filtered) {
        Table remaining = filtered ? scratch.run(query.within(scratch.name(parts()), scratch.name(wide))) : null;
        int keys = 1 + query.pivot().totalDepths(false).getLast();
        Table totals = new Table(List.of(), List.of());
        for (int across : query.columnDepths()) {
            Table block = scratch.run(query.totalRows(
                    across,
                    scratch.name(cells(0, across)),
                    down -> scratch.name(
                            remaining == null ? cells(down, across) : regrouped(remaining, down, across))));
            totals = totals.beside(block.withoutColumns(
                    IntStream.range(0, totals.width() == 0 ? 0 : keys).boxed().toList()));
        }
        return totals;
    }

    /** The least that all totals can be computed from. */
    private Table parts() {
        return query.followsFromParts() ? cells(rowKeys, columnKeys) : fromSource(query.keyed(source));
    }

    private Table cells(int down, int across) {
        Table cells = known.get(List.of(down, across));
        if (cells == null) {
            cells = query.followsFromParts() && down + across < rowKeys + columnKeys
                    ? regrouped(parts(), down, across)
                    : fromSource(query.cells(source, down, across));
            known.put(List.of(down, across), cells);
        }
        return cells;
    }

    private Table regrouped(Table parts, int down, int across) {
        return scratch.run(query.regrouped(scratch.name(parts), down, across));
    }

    /** Of a table on a server, an answer would otherwise have only its first rows. */
    private Table fromSource(String script) {
        return scratch.run(query.source().previewOf() == null ? script : "copy(" + script + ")");
    }
}
