package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.importer.Growth;
import furrow.app.journal.Lineage;
import furrow.app.text.Failures;
import furrow.engine.error.FurrowException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a followed table's steps on its file's new rows, and makes again the tables that come from it. All change at once. */
record Grower(Changes changes, Refresher refresher) {
    /** It is nothing to undo, and gives way to whatever the user asks for. */
    void grow(Growth growth) {
        changes.turns().take(() -> start(growth), _ -> growth.done().run());
    }

    private void start(Growth growth) {
        if (!growth.wanted().getAsBoolean()) {
            growth.done().run();
            return;
        }
        Set<String> tables = changes.tableNames();
        changes.make(
                "Follow " + growth.source().fileName(),
                (present, maker) -> withDerived(withSteps(growth, present, maker), present, tables, maker),
                outcome -> {
                    if (growth.wanted().getAsBoolean()) {
                        changes.commit(outcome);
                        refresher.carryOver(outcome.before());
                    }
                    growth.done().run();
                },
                failure -> {
                    if (Failures.isCancellation(failure)) {
                        growth.done().run();
                    } else {
                        growth.failed().accept(failure);
                    }
                });
        changes.turns().giveWay();
    }

    private static Map<String, Lineage> withSteps(Growth growth, Map<String, Lineage> present, Maker maker) {
        String table = growth.source().table();
        Lineage old = requireNonNull(present.get(table)).chain().getFirst();
        Lineage grown = maker.keep(new Lineage(table, growth.source(), List.of()), growth.rows());
        return maker.makeWhole(Plan.ofSwap(present, table, old, grown));
    }

    /** A table that was out of date already stays so. */
    private static Map<String, Lineage> withDerived(
            Map<String, Lineage> grown, Map<String, Lineage> present, Set<String> tables, Maker maker) {
        Map<String, Lineage> after = new HashMap<>(present);
        after.putAll(grown);
        Staleness before = new Staleness(present, tables);
        Staleness now = new Staleness(after, tables);
        Map<String, Lineage> made = new HashMap<>(grown);
        for (String name : present.keySet()) {
            if (tables.contains(name) && before.causesOf(name).isEmpty() && !now.isBackup(name)) {
                try {
                    made.putAll(maker.makeWhole(now.plan(name)));
                } catch (FurrowException failure) {
                    // Any other failure is met again by the refresher, which marks the table with its cause.
                    if (Failures.isCancellation(failure)) {
                        throw failure;
                    }
                }
            }
        }
        return made;
    }
}
