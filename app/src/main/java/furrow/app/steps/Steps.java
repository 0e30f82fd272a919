package furrow.app.steps;

import furrow.app.importer.SourcesModel;
import furrow.app.journal.Lineage;
import furrow.app.journal.Recorder;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyBooleanProperty;

/** The one way in which the window changes its tables, and takes changes back. It belongs to the window's thread. */
public final class Steps {
    private final Tables tables;
    private final Recorder recorder;
    private final Activities activities;
    private final Notices notices;
    private final Turns turns;
    private final Changes changes;
    private final Refresher refresher;
    private final EditRunner runner;
    private final Undoer undoer;
    private final Reviser reviser;
    private final Map<Lineage, String> effects = new HashMap<>();
    private final List<Runnable> listeners = new ArrayList<>();
    private Runnable applied = () -> {};

    /** Nothing is changed while {@code restoring} says that all the variables are being made. */
    public Steps(
            Session session,
            Tables tables,
            SourcesModel sources,
            Recorder recorder,
            Activities activities,
            Notices notices,
            ReadOnlyBooleanProperty restoring) {
        this.tables = tables;
        this.recorder = recorder;
        this.activities = activities;
        this.notices = notices;
        turns = new Turns(activities, restoring::get, this::look);
        changes = new Changes(session, tables, sources, recorder, activities, notices, turns);
        refresher = new Refresher(changes, tables);
        runner = new EditRunner(session, recorder);
        undoer = new Undoer(changes, refresher, tables, recorder, notices);
        reviser = new Reviser(changes, session, notices);
        sources.onGrowth(new Grower(changes, refresher)::grow);
        Runnable lookSoon = () -> activities.window().execute(turns::poke);
        tables.journal().onChange(lookSoon);
        tables.variables().subscribe(lookSoon);
        restoring.subscribe(lookSoon);
    }

    /** Makes an edit a step of its table, after the edits before it, and tells the user what it changed or why it failed. */
    public void apply(Edit edit) {
        apply(edit, () -> {}, notices::report);
    }

    /** Like the other {@code apply}, but one of the two hears how it went. After a failure the table is as it was. */
    public void apply(Edit edit, Runnable done, Consumer<Throwable> failed) {
        Optional<OpenTable> tab = tables.find(edit.table());
        if (tab.filter(shown -> shown.earlier().get()).isPresent()) {
            failed.accept(FurrowException.value("this is the table as it was. Go back to its last step to change it."));
            return;
        }
        Optional<Table> seen =
                tab.flatMap(OpenTable::source).filter(_ -> !edit.rows().isEmpty());
        record(
                edit.words(),
                monitor -> runner.run(
                        edit, seen, isNew -> activities.window().execute(() -> show(edit.table(), isNew)), monitor),
                effect -> {
                    Optional.ofNullable(changes.present().get(edit.table()))
                            .ifPresent(value -> effects.put(value, effect));
                    tables.tell(edit.table(), edit.words() + (effect.isEmpty() ? "" : ": " + effect));
                    applied.run();
                    done.run();
                },
                failed,
                _ -> {});
    }

    /** In its turn, starts work whose statements the recorder hears of. All that they change is undone as one. */
    public <T> void record(
            String title,
            Function<Monitor, T> work,
            Consumer<T> done,
            Consumer<Throwable> failed,
            Consumer<Activity> started) {
        turns.take(
                () -> {
                    Moment before = changes.begin(title);
                    Runnable remember = () -> {
                        Set<String> made = recorder.takeMade();
                        changes.remember(before, made);
                        refresher.spare(made);
                    };
                    started.accept(turns.start(
                            title,
                            work,
                            value -> {
                                remember.run();
                                done.accept(value);
                            },
                            failure -> {
                                remember.run();
                                failed.accept(failure);
                            }));
                },
                failed);
    }

    /** Makes a change to these variables at once, such that it can be undone. No other may be under way. */
    public void undoably(String title, Collection<String> names, Runnable change) {
        Moment before = changes.begin(title);
        change.run();
        changes.remember(
                before, names.stream().filter(name -> !name.equals(Step.RESULT)).toList());
    }

    public boolean isBusy() {
        return turns.isBusy();
    }

    /** Whether there is something to undo, or may be when its turn comes. */
    public boolean canUndo() {
        return isBusy() || changes.history().next(true).isPresent();
    }

    public boolean canRedo() {
        return isBusy() || changes.history().next(false).isPresent();
    }

    public void undo() {
        undoer.step(true);
    }

    public void redo() {
        undoer.step(false);
    }

    /** Runs a stale variable's steps on the tables as they are now. */
    public void refresh(String name) {
        refresher.refresh(name);
    }

    public Reviser reviser() {
        return reviser;
    }

    public void remove(String name) {
        turns.take(
                () -> {
                    Moment before = changes.begin("Remove " + StepText.title(name));
                    changes.remove(name, before);
                    changes.remember(before, List.of(name));
                    notices.tell("Removed " + StepText.title(name) + ". Edit > Undo brings it back.");
                },
                notices::report);
    }

    /** Why a table cannot be given a name, if it cannot. */
    public Optional<String> objectionTo(String table, String name) {
        if (name.isBlank()
                || name.equals("DT")
                || name.equals(Step.RESULT)
                || !Visible.of(name).equals(name)) {
            return Optional.of(name.isBlank() ? "Type a name." : "A table cannot have this name.");
        }
        if (tables.journal().knows(name)) {
            return Optional.of(
                    tables.journal().variables().contains(name)
                            ? "There is already a table or a variable of this name."
                            : "The steps of another table still use this name.");
        }
        if (tables.find(table).filter(tab -> tab.importing().get()).isPresent()) {
            return Optional.of("Wait until the table is imported.");
        }
        return changes.present().values().stream()
                .filter(value ->
                        StepText.isView(value.step()) && value.step().uses().contains(table))
                .findFirst()
                .map(view -> "The view " + Visible.of(view.variable())
                        + " reads it by its present name. Remove that first.");
    }

    public void rename(String table, String name) {
        String title = "Rename " + Visible.of(table) + " to " + Visible.of(name);
        turns.take(
                () -> objectionTo(table, name).ifPresentOrElse(notices::tell, () -> {
                    changes.rename(table, name);
                    changes.history().add(new History.Renaming(title, name, table));
                    tables.tell(name, title + ": done");
                }),
                notices::report);
    }

    /** Forgets what could be undone, because the variables are no longer those that it was about. */
    public void forget() {
        changes.history().clear();
        refresher.clear();
        effects.clear();
    }

    /** The files of kept rows and pasted cells that an undo may need. */
    public Set<String> filesToSpare() {
        return changes.history().files();
    }

    /** Calls the listener after each action that has added a step. */
    public void onApplied(Runnable listener) {
        applied = listener;
    }

    /** Calls the listener whenever the steps may have changed. */
    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** What a step did, if it was applied in this window and has not run again since. */
    String effectOf(Lineage step) {
        return effects.getOrDefault(step, "");
    }

    /** A table that is being imported has no version yet. */
    private void look() {
        listeners.forEach(Runnable::run);
        if (tables.open().stream().noneMatch(tab -> tab.importing().get())) {
            refresher.look();
        }
    }

    private void show(String table, boolean isNew) {
        if (isNew) {
            tables.show(table);
        }
        tables.refresh(List.of(table));
        // All that is left is to count what has changed.
        turns.giveWay();
    }
}
