package furrow.app.steps;

import furrow.app.journal.Recorder;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.util.Optional;
import java.util.function.Consumer;

/** The one way in which the window changes a table. It belongs to the window's thread. */
public final class Steps {
    private final Session session;
    private final Tables tables;
    private final Recorder recorder;
    private final Activities activities;
    private final Notices notices;
    private final Turns turns;

    public Steps(Session session, Tables tables, Recorder recorder, Activities activities, Notices notices) {
        this.session = session;
        this.tables = tables;
        this.recorder = recorder;
        this.activities = activities;
        this.notices = notices;
        turns = new Turns(activities);
    }

    /** Makes an edit a step of its table, after the edits before it, and tells the user what it changed or why it failed. */
    public void apply(Edit edit) {
        apply(edit, () -> {}, notices::report);
    }

    /** Like the other {@code apply}, but one of the two hears how it went. After a failure the table is as it was. */
    public void apply(Edit edit, Runnable done, Consumer<Throwable> failed) {
        turns.take(() -> turns.start(
                edit.words(),
                monitor -> run(edit, monitor),
                effect -> {
                    tables.tell(edit.table(), edit.words() + (effect.isEmpty() ? "" : ": " + effect));
                    done.run();
                },
                failed));
    }

    private String run(Edit edit, Monitor monitor) {
        Optional<Snapshot> before = session.snapshot(edit.table());
        try {
            recorder.apply(edit.statement(), edit.table(), edit.words(), edit.rows(), monitor);
            activities.window().execute(() -> {
                if (before.isEmpty()) {
                    tables.show(edit.table());
                }
                tables.refresh();
            });
            return before.map(old -> effectOn(old, edit, monitor)).orElse("");
        } finally {
            before.ifPresent(Snapshot::close);
        }
    }

    private String effectOn(Snapshot before, Edit edit, Monitor monitor) {
        try (Snapshot after = session.snapshot(edit.table()).orElseThrow()) {
            return Effect.of(before.table(), after.table(), edit.rows(), session, monitor);
        } catch (FurrowException failure) {
            if (Failures.isCancellation(failure)) {
                return "";
            }
            throw failure;
        }
    }
}
