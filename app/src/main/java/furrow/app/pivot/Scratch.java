package furrow.app.pivot;

import static java.util.Objects.requireNonNull;

import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the queries that a report is made of, apart from the user's variables. Their answers live until it is closed. */
final class Scratch implements AutoCloseable {
    private final Session parent;
    private final Session session;
    private final Monitor monitor;
    private final List<Snapshot> answers = new ArrayList<>();
    private int names;

    Scratch(Session parent, Monitor monitor) {
        this.parent = parent;
        this.monitor = monitor;
        session = parent.scratch();
    }

    /** A name for the value that one of the user's variables has now. */
    String adopt(String variable) {
        String name = newName();
        session.adopt(name, parent, variable);
        return name;
    }

    /** A name for a table. Each is new, so a {@code :=} on it changes no other use of the table. */
    String name(Table table) {
        String name = newName();
        session.bind(name, table);
        return name;
    }

    Table run(String script) {
        answers.add(requireNonNull(session.runReadOnly(script, monitor).snapshot()));
        return answers.getLast().table();
    }

    /** The exact texts of a short column. */
    @Nullable
    String[] texts(Table table, int column) {
        try (Snapshot held = new Snapshot(table)) {
            return held.cells(column, 0, (int) table.rows(), zone());
        }
    }

    ZoneId zone() {
        return session.settings().zone();
    }

    @Override
    public void close() {
        answers.forEach(Snapshot::close);
        session.close();
    }

    private String newName() {
        return "part" + ++names;
    }
}
