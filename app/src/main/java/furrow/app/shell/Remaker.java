package furrow.app.shell;

import furrow.app.importer.ScriptReads;
import furrow.app.importer.WatchModel;
import furrow.app.journal.ChangedFiles;
import furrow.app.journal.Journal;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.tables.Tables;
import furrow.app.text.Figures;
import furrow.engine.Session;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Makes open tables again from their steps. It works on the side, so a table that cannot be made stays as it is. */
final class Remaker {
    private final Workbench bench;
    private final ObjectProperty<Optional<Runnable>> heldBack = new SimpleObjectProperty<>(Optional.empty());

    /**
     * What is to be made.
     *
     * @param essential a variable without which nothing is to change, or empty
     * @param anyway whether to run also the steps that would be held back
     */
    private record Order(List<String> names, String essential, UnaryOperator<Step> adjustment, boolean anyway) {}

    private record Outcome(Session scratch, Replay replay, ScriptReads reads) {}

    Remaker(Workbench bench) {
        this.bench = bench;
        bench.notices().errors().subscribe(() -> {
            if (bench.notices().errors().isEmpty()) {
                heldBack.set(Optional.empty());
            }
        });
    }

    /** What runs the steps that were last held back. */
    ReadOnlyObjectProperty<Optional<Runnable>> heldBack() {
        return heldBack;
    }

    void all() {
        remake(new Order(journal().variables(), "", UnaryOperator.identity(), false));
    }

    /** Repeats the steps that read a table's files, and makes again what comes from them. */
    void reload(String table, List<Step> reading) {
        remake(new Order(
                journal().dependents(reading),
                table,
                step -> step instanceof Step.Source source && source.table().equals(table) && reading.contains(step)
                        ? source.withoutKept()
                        : step,
                false));
    }

    /** Tries again for the variables that are missing. */
    void missing() {
        List<String> names =
                bench.tables().losses().stream().map(Replay.Loss::variable).toList();
        remake(new Order(names, "", UnaryOperator.identity(), false));
    }

    /** Tries again, and lets the step behind a loss be skipped if it still fails. */
    void skipping(Replay.Loss loss) {
        journal()
                .amend(step -> step instanceof Step.Run run
                                && step.bare().equals(loss.cause().bare())
                        ? run.skippedFor(loss.why())
                        : step);
        missing();
    }

    /** Runs the step behind a loss after all. */
    void anyway(Replay.Loss loss) {
        offerOnly(List.of(loss));
        heldBack.get().ifPresent(Runnable::run);
    }

    /** Offers to run the steps that opening a workspace has held back. */
    void offerOnly(List<Replay.Loss> losses) {
        List<Step> causes = losses.stream()
                .filter(Replay.Loss::heldBack)
                .map(Replay.Loss::cause)
                .toList();
        List<String> names = journal()
                .dependents(journal().steps().stream()
                        .filter(step ->
                                causes.stream().anyMatch(cause -> cause.bare().equals(step.bare())))
                        .toList());
        offer(new Order(names, "", UnaryOperator.identity(), false), losses);
    }

    private void offer(Order order, List<Replay.Loss> losses) {
        heldBack.set(Optional.<Runnable>of(
                        () -> remake(new Order(order.names(), order.essential(), order.adjustment(), true)))
                .filter(_ -> losses.stream().anyMatch(Replay.Loss::heldBack)));
    }

    private void remake(Order order) {
        if (bench.restoring().get() || bench.steps().isBusy()) {
            bench.notices().tell("Wait until the running work has ended, or press Esc");
            return;
        }
        bench.notices().errors().clear();
        List<Step> steps = journal().steps();
        bench.restoring().set(true);
        bench.activities()
                .start(
                        order.essential().isEmpty()
                                ? "Make the tables again"
                                : order.essential().equals(Step.RESULT)
                                        ? "Reload the result"
                                        : "Reload " + order.essential(),
                        monitor -> replay(order, Journal.needed(steps, order.names()), monitor),
                        outcome -> {
                            bench.restoring().set(false);
                            take(order, steps, outcome);
                            bench.activities().quietly(outcome.scratch()::close);
                        },
                        failure -> {
                            bench.restoring().set(false);
                            bench.notices().report(failure);
                        });
    }

    private Outcome replay(Order order, List<Step> steps, Monitor monitor) {
        Session scratch = bench.session().scratch();
        try {
            ScriptReads reads = new ScriptReads();
            Replay replay = new Replay(scratch, monitor, reads)
                    .adjusting(step -> order.anyway()
                            ? order.adjustment().apply(step).bare()
                            : order.adjustment().apply(step))
                    .wary(ChangedFiles.of(order.anyway() ? List.of() : steps, bench.keptFiles()))
                    .renewingSpares(step -> bench.recorder().withSpares(step, scratch))
                    .run(steps, order.names());
            monitor.checkCancelled();
            return new Outcome(scratch, replay, reads);
        } catch (RuntimeException | Error failure) {
            scratch.close();
            throw failure;
        }
    }

    private void take(Order order, List<Step> steps, Outcome outcome) {
        Tables tables = bench.tables();
        List<Replay.Loss> losses = outcome.replay().losses();
        List<String> made = new ArrayList<>(order.names());
        losses.forEach(loss -> made.remove(loss.variable()));
        if (!order.essential().isEmpty() && !made.contains(order.essential())) {
            made.clear();
        }
        // A tab may have been closed or read again meanwhile.
        made.removeIf(name -> !journal().variables().contains(name)
                || !Journal.isSame(journal().recipe(name), Journal.needed(steps, List.of(name))));
        List<WatchModel> followed = tables.open().stream()
                .filter(tab -> made.contains(tab.name()))
                .map(bench.sources()::watch)
                .filter(watch -> watch.state().get() == WatchModel.State.FOLLOWING)
                .toList();
        followed.forEach(WatchModel::toggleFollowing);
        bench.steps().undoably("Read the files again", made, () -> {
            made.forEach(name -> bench.session().adopt(name, outcome.scratch(), name));
            outcome.replay().report(journal(), order.names(), made);
        });
        List<String> wereMissing =
                tables.losses().stream().map(Replay.Loss::variable).toList();
        tables.losses().removeIf(loss -> order.names().contains(loss.variable()));
        tables.losses()
                .addAll(losses.stream()
                        .filter(loss -> wereMissing.contains(loss.variable()))
                        .toList());
        bench.closedTabs().wake(made);
        tables.refresh(made);
        outcome.reads().showIn(bench.sources(), made);
        followed.forEach(WatchModel::follow);
        bench.notices()
                .warn(LossText.of(
                        losses.stream()
                                .filter(loss -> !isConnection(loss, wereMissing))
                                .toList(),
                        wereMissing));
        bench.notices().warn(outcome.replay().skipWarnings(true));
        offer(order, losses);
        bench.notices().tell(summaryOf(made));
    }

    /** Kept rows must not pass for fresh ones. */
    private String summaryOf(List<String> made) {
        List<String> kept =
                journal()
                        .dependents(journal().steps().stream()
                                .filter(Step.Kept.class::isInstance)
                                .toList())
                        .stream()
                        .filter(made::contains)
                        .toList();
        return made.isEmpty()
                ? "Nothing has changed"
                : "Made " + Figures.count(made.size(), "variable") + " again"
                        + (kept.isEmpty()
                                ? ""
                                : ". From kept rows, until you run their queries: " + LossText.names(kept));
    }

    /** An open connection, and what stays on its server, are as fresh as they can be. */
    private boolean isConnection(Replay.Loss loss, List<String> missing) {
        return !missing.contains(loss.variable())
                && loss.cause().makes().stream()
                        .anyMatch(name -> bench.session().database(name).isPresent());
    }

    private Journal journal() {
        return bench.tables().journal();
    }
}
