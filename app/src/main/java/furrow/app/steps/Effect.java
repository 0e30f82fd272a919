package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.text.Figures;
import furrow.app.text.Words;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how a table differs from an earlier one: "12 cells changed", "3 rows removed". */
final class Effect {
    private static final int MOST_NAMES = 5;

    private Effect() {}

    /** It reads the columns that are no longer the same ones, in the given rows, or in all if those are empty. */
    static String of(Table before, Table after, String rows, Session session, Monitor monitor) {
        List<String> parts = new ArrayList<>();
        addDifference(parts, after.rows() - before.rows(), "row");
        addDifference(parts, after.width() - before.width(), "column");
        if (after.rows() == before.rows() && after.isViewOf(before)) {
            parts.add("no row added or removed");
        } else if (after.rows() == before.rows()) {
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

    /** How a new source's columns differ from the old one's, if they do. */
    static Optional<String> ofColumns(Table before, Table after) {
        List<String> gone = new ArrayList<>();
        List<String> retyped = new ArrayList<>();
        for (int old = 0; old < before.width(); old++) {
            String name = before.names().get(old);
            DataType type = before.column(old).type();
            int position = after.position(name);
            if (position < 0) {
                gone.add(name);
            } else if (after.column(position).type().kind() != type.kind()) {
                retyped.add(name + " (was " + type + ", now "
                        + after.column(position).type() + ")");
            }
        }
        List<String> added =
                after.names().stream().filter(name -> before.position(name) < 0).toList();
        String parts = Stream.of(listed("missing", gone), listed("new", added), listed("of another type", retyped))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("; "));
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of("The new source has other columns: " + parts + ". Edit > Undo goes back.");
    }

    private static Optional<String> listed(String what, List<String> names) {
        return names.isEmpty() ? Optional.empty() : Optional.of(what + ": " + Words.some(names, MOST_NAMES));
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
