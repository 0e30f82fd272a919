package furrow.engine;

import furrow.engine.exec.Variables;
import furrow.engine.io.GrowingFile;
import furrow.engine.io.Problem;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a variable up to date with a growing file of delimited text or JSON Lines. One thread at a time may poll. */
public final class Follower implements AutoCloseable {
    private final Session session;
    private final Variables variables;
    private final GrowingFile file;
    private final String name;
    private @Nullable Snapshot held;

    Follower(Session session, Variables variables, GrowingFile file, String name) {
        this.session = session;
        this.variables = variables;
        this.file = file;
        this.name = name;
    }

    /**
     * Appends the complete new lines, and tells whether there were any. The first call reads the file so far. It fails
     * if a script has changed the variable since the last call, rather than undo that.
     */
    public synchronized boolean poll(Monitor monitor) {
        // The first read can be long, and a script may change the variable meanwhile.
        try (Snapshot opened = held == null ? session.snapshot(name).orElse(null) : null) {
            return readOn(opened == null ? held : opened, monitor);
        }
    }

    /** The first problems of the lines that have been read. */
    public synchronized List<Problem> problems() {
        return file.problems().first();
    }

    public synchronized long problemCount() {
        return file.problems().count();
    }

    private boolean readOn(@Nullable Snapshot expected, Monitor monitor) {
        return session.compute(monitor, job -> {
            Table before = held == null ? null : held.table();
            Table after = file.readOn(before, job);
            if (after == null) {
                return false;
            }
            if (expected == null) {
                session.bind(name, after);
            } else {
                variables.replace(name, expected.table(), after);
            }
            close();
            held = new Snapshot(after);
            return true;
        });
    }

    @Override
    public synchronized void close() {
        if (held != null) {
            held.close();
            held = null;
        }
    }
}
