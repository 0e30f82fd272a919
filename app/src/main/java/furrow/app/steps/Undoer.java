package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.journal.Lineage;
import furrow.app.journal.Recorder;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.work.Notices;
import furrow.engine.error.FurrowException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes changes back, and makes them again. */
record Undoer(Changes changes, Refresher refresher, Tables tables, Recorder recorder, Notices notices) {
    void step(boolean undoing) {
        changes.turns()
                .take(
                        () -> changes.history().next(undoing).ifPresent(entry -> {
                            notices.errors().clear();
                            switch (entry) {
                                case Moment moment -> goBackTo(moment, undoing);
                                case History.Renaming renaming -> rename(renaming, undoing);
                            }
                        }),
                        notices::report);
    }

    private void goBackTo(Moment moment, boolean undoing) {
        changes.make(
                (undoing ? "Undo " : "Redo ") + moment.title(),
                (_, maker) -> valuesOf(moment, maker),
                outcome -> {
                    Moment left = changes.begin(moment.title());
                    Set<String> restored = changes.commit(outcome);
                    moment.names().stream()
                            .filter(name -> !moment.lineages().containsKey(name))
                            .forEach(name -> changes.remove(name, left));
                    moment.losses()
                            .forEach(loss -> tables.putMissing(
                                    loss, requireNonNull(moment.lineages().get(loss.variable()))));
                    tables.order(moment.order());
                    moment.bringBackRemoved();
                    changes.history().turn(undoing, changes.end(left, moment.names()));
                    refresher.resume(moment);
                    announce(restored, moment, undoing);
                    if (recorder.writes() > moment.writes() || !moment.files().isEmpty()) {
                        changes.turns()
                                .start(
                                        "Check the files",
                                        _ -> recorder.recheck(restored, moment.writes()),
                                        _ -> {},
                                        notices::report);
                    }
                },
                failure -> {
                    if (!Failures.isCancellation(failure)) {
                        changes.history().turn(undoing, Optional.empty());
                    }
                    notices.report(failure);
                });
    }

    /** Rows that had to be let go are made again, and must come out the same. */
    private static Map<String, Lineage> valuesOf(Moment moment, Maker maker) {
        Map<String, Lineage> goals = new LinkedHashMap<>(moment.lineages());
        moment.losses().forEach(loss -> goals.remove(loss.variable()));
        Map<String, Lineage> made = maker.make(new Plan(goals, Map.of()));
        if (!maker.warnings().isEmpty()) {
            throw FurrowException.value("\"" + moment.title() + "\" stays as it is: the earlier rows are no longer in"
                    + " memory, and their file has changed. Delete or edit the step in the Steps panel.");
        }
        return made;
    }

    private void rename(History.Renaming renaming, boolean undoing) {
        if (!changes.present().containsKey(renaming.from())) {
            changes.history().turn(undoing, Optional.empty());
            step(undoing);
        } else if (tables.journal().knows(renaming.to())) {
            notices.report(FurrowException.name(
                    "another table is now named " + renaming.to() + ". Close it to give that name back."));
        } else {
            changes.rename(renaming.from(), renaming.to());
            changes.history()
                    .turn(undoing, Optional.of(new History.Renaming(renaming.title(), renaming.to(), renaming.from())));
            announce(Set.of(renaming.to()), renaming, undoing);
        }
    }

    /** The user must see what has changed. */
    private void announce(Set<String> changed, History.Entry entry, boolean undoing) {
        Optional<String> shown = tables.selected()
                .get()
                .map(OpenTable::name)
                .filter(changed::contains)
                .or(() -> changed.stream()
                        .filter(name ->
                                name.equals(Step.RESULT) || changes.tableNames().contains(name))
                        .findFirst());
        shown.ifPresent(tables::show);
        tables.tell(shown.orElse(""), (undoing ? "Undone: " : "Redone: ") + entry.title());
    }
}
