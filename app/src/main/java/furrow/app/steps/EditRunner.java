package furrow.app.steps;

import furrow.app.journal.Recorder;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.edit.Edits;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the edits of actions, one at a time, off the window's thread. */
record EditRunner(Session session, Recorder recorder) {
    /**
     * Tells what the edit changed. That takes a pass over its columns, for which the table need not wait.
     *
     * @param seen the table in which an edit by position has counted its rows
     * @param ran hears whether the table is a new one, as soon as it is there
     */
    String run(Edit edit, Optional<Table> seen, Consumer<Boolean> ran, Monitor monitor) {
        Optional<Snapshot> before = session.snapshot(edit.table());
        try {
            if (before.isPresent()
                    && seen.isPresent()
                    && !Edits.keepsRows(seen.get(), before.get().table())) {
                throw FurrowException.value(
                        edit.words() + " was not done, because the rows had just moved. Do it again.");
            }
            recorder.apply(edit.statement(), edit.table(), edit.words(), edit.rows(), monitor);
            ran.accept(before.isEmpty());
            return before.map(old -> effectOn(old.table(), edit, monitor)).orElse("");
        } finally {
            before.ifPresent(Snapshot::close);
        }
    }

    private String effectOn(Table before, Edit edit, Monitor monitor) {
        try (Snapshot after = session.snapshot(edit.table()).orElseThrow()) {
            return Effect.of(before, after.table(), edit.rows(), session, monitor);
        } catch (FurrowException _) {
            // The step stands, even if the count is cancelled.
            return "";
        }
    }
}
