package furrow.app.shell;

import furrow.app.editor.Queries;
import furrow.app.importer.ScriptReads;
import furrow.app.importer.WatchModel;
import furrow.app.journal.ChangedFiles;
import furrow.app.journal.Journal;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.workspace.Workspace;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what the workbench has open into a {@link Workspace}, and back. */
final class Restorer {
    private final Workbench bench;
    private final Tables tables;

    /** The stored tabs, until their tables have been made. */
    private List<Workspace.Tab> stored = List.of();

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
        Journal.State journal = tables.journal().state();
        Map<String, Workspace.Tab> tabs = new LinkedHashMap<>();
        tables.open()
                .forEach(table -> tabs.put(
                        table.name(),
                        new Workspace.Tab(
                                table.name(),
                                table.state(),
                                bench.charts().state(table).get(),
                                isFollowing(table))));
        Stream.concat(stored.stream(), bench.closedTabs().dormant().stream())
                .filter(tab -> journal.variables().contains(tab.table()))
                .forEach(tab -> tabs.putIfAbsent(tab.table(), tab));
        Queries queries = bench.editor().queries();
        return new Workspace(
                bench.session().settings().zone().getId(),
                journal.steps(),
                journal.variables(),
                tables.current().get(),
                queries.all(),
                queries.selected().get(),
                List.copyOf(tabs.values()),
                tables.selected().get().map(OpenTable::name).orElse(""),
                bench.closedTabs().closed());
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
                bench.restoring().set(true);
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
        bench.steps().forget();
        tables.clear();
        bench.session().configure(bench.session().settings().withZone(ZoneId.of(workspace.zone())));
        bench.editor().queries().reset(workspace.queries(), workspace.selectedQuery());
        tables.journal().reset(workspace.steps(), workspace.variables());
        stored = workspace.tabs();
        bench.closedTabs().reset(workspace.closedTabs());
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
        if (steps.isEmpty()) {
            finish(List.of(), List.of());
            return;
        }
        boolean cancelled = stopped;
        ScriptReads reads = new ScriptReads();
        record Made(ChangedFiles changed, Replay replay) {}
        bench.activities()
                .start(
                        "Open the workspace",
                        monitor -> {
                            if (cancelled) {
                                monitor.cancel();
                            }
                            ChangedFiles changed = ChangedFiles.of(steps, bench.keptFiles());
                            return new Made(
                                    changed,
                                    new Replay(bench.session(), monitor, reads)
                                            .given(given)
                                            .wary(changed)
                                            .withSpares()
                                            .run(steps, variables));
                        },
                        done -> {
                            if (mine == generation) {
                                Replay replay = done.replay();
                                List<String> made = new ArrayList<>(variables);
                                Stream.concat(replay.losses().stream(), replay.spared().stream())
                                        .forEach(loss -> made.remove(loss.variable()));
                                tellOf(done.changed(), steps, made);
                                bench.notices().warn(replay.skipWarnings(true));
                                replay.report(tables.journal(), variables, made);
                                finish(replay.losses(), replay.spared());
                                reads.showIn(bench.sources(), variables);
                            }
                        },
                        failure -> {
                            bench.notices().report(failure);
                            if (mine == generation) {
                                finish(List.of(), List.of());
                            }
                        });
    }

    /** A table that follows its file is expected to change, and so are those made from it. */
    private void tellOf(ChangedFiles changed, List<Step> steps, List<String> made) {
        Journal before = new Journal();
        before.reset(steps, made);
        List<String> lines = new ArrayList<>();
        changed.files().forEach((file, readers) -> {
            List<String> names = before.dependents(readers.stream()
                    .filter(step -> !(step instanceof Step.Source source && wasFollowing(source.table())))
                    .toList());
            if (!names.isEmpty()) {
                lines.add(file.getFileName() + " has changed since it was last read. Made from what it holds now: "
                        + LossText.names(names));
            }
        });
        bench.notices().warn(lines);
    }

    private void finish(List<Replay.Loss> losses, List<Replay.Loss> spared) {
        List<String> missing = losses.stream().map(Replay.Loss::variable).toList();
        stored.stream().filter(tab -> missing.contains(tab.table())).forEach(bench.closedTabs()::putToSleep);
        List<OpenTable> followers = tables.open().stream()
                .filter(table -> wasFollowing(table.name()))
                .toList();
        stored = List.of();
        bench.restoring().set(false);
        tables.losses().setAll(losses);
        List.copyOf(tables.open()).stream()
                .filter(table -> missing.contains(table.name()))
                .forEach(tables::closeTab);
        List<Replay.Loss> all = Stream.concat(losses.stream(), spared.stream()).toList();
        bench.notices().warn(LossText.of(all, missing));
        bench.remaker().offerOnly(all);
        tables.refresh();
        // Not earlier: the steps must see the table stand still.
        followers.stream()
                .filter(tables.open()::contains)
                .forEach(table -> bench.sources().watch(table).follow());
    }

    private boolean isFollowing(OpenTable table) {
        return wasFollowing(table.name())
                || bench.sources().watch(table).state().get() == WatchModel.State.FOLLOWING;
    }

    private boolean wasFollowing(String table) {
        return stored.stream().anyMatch(tab -> tab.following() && tab.table().equals(table));
    }
}
