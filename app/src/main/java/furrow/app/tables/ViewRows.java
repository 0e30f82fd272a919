package furrow.app.tables;

import furrow.app.grid.Sheet;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.edit.Edits;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.function.Function;

/** Tells which rows of its table a sorted or filtered view shows. */
public final class ViewRows {
    private ViewRows() {}

    /**
     * A column with the table's row, from 0, for each row of a view. The table's cells may have been edited since.
     *
     * @param question what the view is the answer to
     */
    public static Snapshot of(Table view, Table table, RowQuery question, Session session, Monitor monitor) {
        Column known = Edits.rowsShown(view, table);
        if (known != null) {
            return new Snapshot(new Table(List.of("row"), List.of(known)));
        }
        // A view of a view does not remember the rows in between. A sort is stable, so it gives the same ones again.
        try (Snapshot again = session.ask(Edits.numbered(table), question.script("DT", table), monitor)) {
            return new Snapshot(again.table().withColumns(List.of(table.width())));
        }
    }

    /** Starts work that shows a variable at the rows of an earlier answer, so that an edited row does not move away. */
    static Function<Monitor, Snapshot> keeping(Sheet answer, String variable, RowQuery question, Session session) {
        Snapshot view = answer.borrow();
        return monitor -> {
            try (view;
                    Snapshot table = session.snapshot(variable).orElseThrow();
                    Snapshot rows = of(view.table(), table.table(), question, session, monitor)) {
                return new Snapshot(Edits.atRows(table.table(), rows.table().column(0)));
            }
        };
    }
}
