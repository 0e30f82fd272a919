package furrow.app.steps;

import furrow.app.journal.Lineage;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.text.Visible;
import furrow.app.work.Activity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Marks the variables whose tables have changed, and makes them again: by itself if that is quick, else on a click. */
final class Refresher {
    private static final long QUICK_MILLIS = 1000;

    /** Small tables get longer, so that a busy machine does not leave them stale. */
    private static final long SMALL_ROWS = 100_000;

    private static final long SMALL_MILLIS = 10_000;

    private final Changes changes;
    private final Tables tables;

    /** The values that were fresh at the last look. Any other was left behind on purpose, or is known to be slow. */
    private final Set<Lineage> due = new HashSet<>();

    /** Why values could not be made. Their variables are tried again when their tables change once more. */
    private final Map<Lineage, String> failures = new HashMap<>();

    Refresher(Changes changes, Tables tables) {
        this.changes = changes;
        this.tables = tables;
    }

    /** Leaves as they are the values that a script has just made, even if it then changed their inputs. */
    void spare(Collection<String> names) {
        due.removeIf(value -> names.contains(value.variable()));
    }

    /** After an undo, lets the variables follow that were not stale at its moment. */
    void resume(Moment moment) {
        due.clear();
        due.addAll(changes.present().values());
        spare(moment.stale());
    }

    /** Lets the variables go on following with their new values, even if the next change comes before the next look. */
    void carryOver(Map<String, Lineage> before) {
        changes.present().forEach((name, value) -> {
            if (due.contains(before.get(name))) {
                due.add(value);
            }
        });
    }

    void clear() {
        due.clear();
        failures.clear();
        tables.stale().clear();
    }

    /** Call it while no change is under way. */
    void look() {
        Map<String, Lineage> present = changes.present();
        Staleness staleness = stalenessOf(present);
        Map<String, String> marks = new HashMap<>();
        List<Lineage> quick = new ArrayList<>();
        due.retainAll(new HashSet<>(present.values()));
        failures.keySet()
                .retainAll(present.keySet().stream().map(staleness::fresh).toList());
        present.forEach((name, value) -> {
            String failure = failures.get(staleness.fresh(name));
            if (staleness.causesOf(name).isEmpty()) {
                due.add(value);
            } else if (due.contains(value) && failure == null && followsByItself(name, staleness)) {
                quick.add(value);
            } else {
                marks.put(
                        name,
                        "Out of date: made from an earlier "
                                + Visible.of(String.join(" and ", staleness.causesOf(name)))
                                + (failure == null ? "." : ". " + failure));
            }
        });
        tables.stale().keySet().retainAll(marks.keySet());
        tables.stale().putAll(marks);
        if (!quick.isEmpty()) {
            refreshQuickly(quick.getFirst(), staleness);
        }
    }

    void refresh(String name) {
        changes.revise(
                "Refresh " + StepText.title(name),
                name,
                (present, maker) -> maker.make(stalenessOf(present).plan(name)));
    }

    /** The result, and a number that a script took from a table, follow a new file but not each edit. */
    private boolean followsByItself(String name, Staleness staleness) {
        return !staleness.isBackup(name) && (changes.tableNames().contains(name) || staleness.hasOldFiles(name));
    }

    /** It skips no step, and gives way to whatever the user asks for. */
    private void refreshQuickly(Lineage value, Staleness staleness) {
        String name = value.variable();
        Plan plan = staleness.plan(name);
        boolean small = tables.variables().stream()
                .filter(variable ->
                        variable.name().equals(name) || staleness.causesOf(name).contains(variable.name()))
                .allMatch(variable -> variable.rows() <= SMALL_ROWS);
        Activity activity = changes.make(
                "Refresh " + StepText.title(name),
                (_, maker) -> maker.makeWhole(plan),
                outcome -> {
                    Moment before = changes.begin("Refresh " + name);
                    Set<String> made = changes.commit(outcome);
                    changes.end(before, made).ifPresent(changes.history()::extend);
                    made.forEach(table -> tables.find(table).ifPresent(tab -> tab.tell("Refreshed")));
                    due.remove(value);
                },
                failure -> {
                    if (!Failures.isCancellation(failure)) {
                        failures.put(staleness.fresh(name), Failures.oneLine(failure));
                    } else if (!changes.turns().isAnyWaiting()) {
                        due.remove(value);
                    }
                });
        changes.turns().giveWay();
        CompletableFuture.delayedExecutor(small ? SMALL_MILLIS : QUICK_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(activity.monitor()::cancel);
    }

    private Staleness stalenessOf(Map<String, Lineage> present) {
        return new Staleness(present, changes.tableNames());
    }
}
