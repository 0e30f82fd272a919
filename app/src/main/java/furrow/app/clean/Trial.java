package furrow.app.clean;

import static java.util.Objects.requireNonNull;

import furrow.app.clean.Outcome.Remark;
import furrow.app.steps.Edit;
import furrow.app.tables.RowQuery;
import furrow.app.tables.ViewRows;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.app.text.TextRows;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of the session's variables, on which a change is tried. The tables that it gives live until it is closed. */
final class Trial implements AutoCloseable {
    static final int SHOWN_ROWS = 50;

    private static final String DIFFERS = "fcoalesce(before != after, is.na(before) != is.na(after))";

    private final Session scratch;
    private final String name;
    private final Monitor monitor;
    private final List<Snapshot> held = new ArrayList<>();

    /** The variable {@code name} holds the table that is to change. */
    Trial(Session session, String name, Monitor monitor) {
        this.name = name;
        this.monitor = monitor;
        scratch = session.scratch();
        session.variables().forEach(variable -> scratch.adopt(variable.name(), session, variable.name()));
        scratch.setCurrent(name);
    }

    /** The table as it is now. */
    Table table() {
        return table(name);
    }

    Table table(String variable) {
        return run(QueryText.name(variable));
    }

    /** From now on a variable has only its first rows. */
    void shorten(String variable, long rows) {
        scratch.bind(variable, run("head(" + QueryText.name(variable) + ", " + rows + ")"));
    }

    /** Makes the change, and gives the table after it. */
    Table apply(Edit edit) {
        scratch.runReadOnly(edit.statement(), monitor).close();
        return table();
    }

    Table run(String script) {
        return hold(requireNonNull(scratch.runReadOnly(script, monitor).snapshot()));
    }

    /** The answer to a query on some table, which it calls {@code DT}. */
    Table ask(Table table, String query) {
        return hold(scratch.ask(table, query, monitor));
    }

    /** The same on two tables, of which it calls the second {@code other}. */
    Table ask(Table table, Table other, String query) {
        try (Session both = scratch.scratch()) {
            both.bind("DT", table);
            both.bind("other", other);
            return hold(requireNonNull(both.runReadOnly(query, monitor).snapshot()));
        }
    }

    /** A column {@code row} with the table's row, from 0, for each row of a view that answered a question. */
    Table rowsOf(Table view, RowQuery question) {
        Table numbers = hold(ViewRows.of(view, table(), question, scratch, monitor));
        return new Table(List.of("row"), numbers.columns());
    }

    long count(Table table, String condition) {
        return number(ask(table, "DT[" + condition + ", .N]"));
    }

    /** The one value of an answer. */
    long number(Table answer) {
        return Long.parseLong(requireNonNull(texts(answer, 0, 1).getFirst()));
    }

    /** The exact texts of a column's first values. */
    List<@Nullable String> texts(Table table, int position, int most) {
        try (Snapshot snapshot = new Snapshot(table)) {
            return Arrays.asList(snapshot.cells(
                    position,
                    0,
                    (int) Math.min(most, table.rows()),
                    scratch.settings().zone()));
        }
    }

    TextRows sample(Table table) {
        try (Snapshot snapshot = new Snapshot(table)) {
            return TextRows.of(snapshot, SHOWN_ROWS, scratch.settings().zone());
        }
    }

    /** The first rows of some columns. */
    TextRows sample(Table table, List<String> columns) {
        return sample(select(table, columns));
    }

    static Table select(Table table, List<String> columns) {
        return table.withColumns(
                columns.stream().distinct().map(table::position).toList());
    }

    /** A column in two versions of a table, named {@code before} and {@code after}. */
    static Table versions(String column, Table before, Table after) {
        return new Table(List.of("before", "after"), List.of(column(before, column), column(after, column)));
    }

    static Column column(Table table, String name) {
        return table.column(table.position(name));
    }

    /** The outcome of a change that adds columns, shown beside those that they come from. */
    Outcome adding(Edit edit, List<String> sources, List<String> added) {
        Table after = apply(edit);
        List<String> shown = new ArrayList<>(sources);
        shown.addAll(added);
        List<Remark> remarks = added.stream()
                .limit(2)
                .map(column -> {
                    Table values = new Table(List.of("value"), List.of(column(after, column)));
                    long missing = count(values, "is.na(value)");
                    return Remark.fact(Statements.shown(column) + " gets "
                            + Figures.count(
                                    after.rows() - missing, values.column(0).type() + " value")
                            + (missing == 0 ? "." : ", and is missing in " + Figures.count(missing, "row") + "."));
                })
                .toList();
        return new Outcome(edit, remarks, sample(after, shown));
    }

    /** The outcome of a change to some cells of these columns, shown by the first that differ. */
    Outcome editing(Edit edit, List<String> columns) {
        Table before = table();
        Table after = apply(edit);
        long changed = 0;
        TextRows sample = TextRows.NONE;
        for (String column : columns) {
            Table differing = ask(versions(column, before, after), "DT[" + DIFFERS + "]");
            if (changed == 0 && differing.rows() > 0) {
                sample = sample(ask(differing, "unique(head(DT, 10000))"));
            }
            changed += differing.rows();
        }
        String count = changed == 0 ? "No cell" : Figures.count(changed, "cell");
        return new Outcome(edit, List.of(Remark.fact(count + " would change.")), sample);
    }

    /** What conversions have made missing so far. */
    List<String> losses() {
        return monitor.losses().messages();
    }

    @Override
    public void close() {
        held.forEach(Snapshot::close);
        scratch.close();
    }

    private Table hold(Snapshot snapshot) {
        held.add(snapshot);
        return snapshot.table();
    }
}
