package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.text.Figures;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;

/** Says what a step did to a table: "12 cells changed", "3 rows removed". */
final class Effect {
    private Effect() {}

    /** It reads the columns that are no longer the same ones, in the given rows, or in all if those are empty. */
    static String of(Table before, Table after, String rows, Session session, Monitor monitor) {
        List<String> parts = new ArrayList<>();
        addDifference(parts, after.rows() - before.rows(), "row");
        addDifference(parts, after.width() - before.width(), "column");
        if (after.rows() == before.rows()) {
            long cells = 0;
            for (int position = 0; position < after.width(); position++) {
                int old = before.position(after.names().get(position));
                if (old >= 0 && !before.column(old).equals(after.column(position))) {
                    cells += differences(before.column(old), after.column(position), rows, session, monitor);
                }
            }
            long renamed = after.names().stream()
                    .filter(name -> before.position(name) < 0)
                    .count();
            if (parts.isEmpty() && cells == 0 && renamed > 0) {
                parts.add(Figures.count(renamed, "column") + " renamed");
            } else if (parts.isEmpty() || cells > 0) {
                parts.add(Figures.count(cells, "cell") + " changed");
            }
        }
        return String.join(", ", parts);
    }

    private static void addDifference(List<String> parts, long more, String thing) {
        if (more != 0) {
            parts.add(Figures.count(Math.abs(more), thing) + (more > 0 ? " added" : " removed"));
        }
    }

    /** A value that has another type has changed, even if it looks the same. */
    private static long differences(Column old, Column now, String rows, Session session, Monitor monitor) {
        String differs =
                old.type().equals(now.type()) ? "fcoalesce(a != b, is.na(a) != is.na(b))" : "!is.na(a) | !is.na(b)";
        Table pair = new Table(List.of("a", "b"), List.of(old, now));
        try (Snapshot count = session.ask(pair, "DT[" + rows + ", sum(" + differs + ")]", monitor)) {
            return Long.parseLong(
                    requireNonNull(count.cells(0, 0, 1, session.settings().zone())[0]));
        }
    }
}
