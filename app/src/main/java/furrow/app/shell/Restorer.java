package furrow.app.shell;

import furrow.app.editor.Queries;
import furrow.app.importer.WatchModel;
import furrow.app.journal.Journal;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.workspace.Workspace;
import furrow.engine.error.FurrowException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what the workbench has open into a {@link Workspace}, and back. */
final class Restorer {
    private final Workbench bench;
    private final Tables tables;

    /** The tabs of tables that could not be made, so that a save does not lose their views. */
    private List<Workspace.Tab> dormant = List.of();

    private @Nullable Workspace waiting;
    private int generation;
    private boolean stopped;

    Restorer(Workbench bench) {
        this.bench = bench;
        tables = bench.tables();
    }

    Workspace capture() {
        if (waiting != null) {
            return waiting;
        }
        List<String> variables = tables.journal().variables();
        Map<String, Workspace.Tab> tabs = new LinkedHashMap<>();
        tables.open()
                .forEach(table -> tabs.put(
                        table.name(),
                        new Workspace.Tab(
                                table.name(),
                                table.state(),
                                bench.charts().state(table).get(),
                                isFollowing(table))));
        dormant.stream().filter(tab -> isLost(tab.table())).forEach(tab -> tabs.putIfAbsent(tab.table(), tab));
        Queries queries = bench.editor().queries();
        return new Workspace(
                bench.session().settings().zone().getId(),
                tables.journal().steps(),
                variables,
                tables.current().get(),
                queries.all(),
                queries.selected().get(),
                List.copyOf(tabs.values()),
                tables.selected().get().map(OpenTable::name).orElse(""));
    }

    /** Replaces all that is open. {@code then} runs once the tabs stand, which is before their rows do. */
    void restore(Workspace workspace, Runnable then) {
        int mine = ++generation;
        waiting = workspace;
        bench.restoring().set(true);
        // Work that is still running could bind a variable of the old workspace in the new one.
        bench.activities().cancelAll();
        bench.activities().whenIdle(() -> {
            if (mine == generation) {
                waiting = null;
                Set<String> loading = layOut(workspace);
                bench.activities().whenIdle(() -> {
                    if (mine == generation) {
                        replay(workspace, loading, mine);
                    }
                });
                then.run();
            }
        });
    }

    /** Opens the tabs, and gives the names of those that show a plain file, whose rows appear as they are read. */
    private Set<String> layOut(Workspace workspace) {
        tables.clear();
        bench.session().configure(bench.session().settings().withZone(ZoneId.of(workspace.zone())));
        bench.editor().queries().reset(workspace.queries(), workspace.selectedQuery());
        tables.journal().reset(workspace.steps(), workspace.variables());
        dormant = workspace.tabs();
        Set<String> loading = new HashSet<>();
        for (Workspace.Tab tab : workspace.tabs()) {
            OpenTable table = tables.tab(tab.table());
            table.restore(tab.view());
            bench.charts().state(table).set(tab.chart());
            if (tab.table().equals(workspace.selectedTab())
                    || tables.selected().get().isEmpty()) {
                tables.selected().set(Optional.of(table));
            }
            if (tables.journal().steps().stream()
                            .filter(step -> step.makes().contains(tab.table()))
                            .count()
                    == 1) {
                tables.journal().sourceOf(tab.table()).ifPresent(source -> {
                    loading.add(source.table());
                    tables.load(source, failure -> {
                        // The replay tries again, and reports the cause.
                        loading.remove(source.table());
                        stopped |= Failures.isCancellation(failure);
                        tables.closeTab(table);
                    });
                });
            }
        }
        stopped = false;
        tables.makeCurrent(workspace.current());
        bench.notices().tell("");
        return loading;
    }

    private void replay(Workspace workspace, Set<String> loaded, int mine) {
        Set<String> given = new HashSet<>(loaded);
        List<String> variables = tables.journal().variables();
        List<Step> steps = Journal.needed(workspace.steps(), variables);
        given.retainAll(variables);
        if (steps.stream().allMatch(step -> given.containsAll(step.makes()))) {
            finish(List.of(), mine);
            return;
        }
        boolean cancelled = stopped;
        bench.activities()
                .start(
                        "Open the workspace",
                        monitor -> {
                            if (cancelled) {
                                monitor.cancel();
                            }
                            return Replay.run(bench.session(), steps, variables, given, monitor);
                        },
                        losses -> finish(losses, mine),
                        failure -> {
                            bench.notices().report(failure);
                            finish(List.of(), mine);
                        });
    }

    private void finish(List<Replay.Loss> losses, int mine) {
        if (mine == generation) {
            bench.restoring().set(false);
            tables.losses().setAll(losses);
            List.copyOf(tables.open()).stream()
                    .filter(table -> isLost(table.name()))
                    .forEach(tables::closeTab);
            losses.stream()
                    .map(Replay.Loss::reason)
                    .distinct()
                    .forEach(reason -> bench.notices()
                            .report(FurrowException.value("a part of the workspace is missing: " + reason)));
            tables.refresh();
            // Not earlier: the steps must see the table stand still.
            tables.open().stream()
                    .filter(this::wasFollowing)
                    .forEach(table -> bench.sources().watch(table).follow());
        }
    }

    private boolean isFollowing(OpenTable table) {
        return bench.restoring().get()
                ? wasFollowing(table)
                : bench.sources().watch(table).state().get() == WatchModel.State.FOLLOWING;
    }

    private boolean wasFollowing(OpenTable table) {
        return dormant.stream().anyMatch(tab -> tab.following() && tab.table().equals(table.name()));
    }

    private boolean isLost(String name) {
        return bench.restoring().get()
                ? tables.journal().variables().contains(name)
                : tables.losses().stream().anyMatch(loss -> loss.variable().equals(name));
    }
}
