package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.grid.Sheet;
import furrow.app.journal.Lineage;
import furrow.app.journal.Rewording;
import furrow.app.journal.Step;
import furrow.app.text.Failures;
import furrow.app.text.Visible;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Changes the steps that a table has, and runs those after the change again. */
public final class Reviser {
    private final Changes changes;
    private final Session session;
    private final Notices notices;

    Reviser(Changes changes, Session session, Notices notices) {
        this.changes = changes;
        this.session = session;
        this.notices = notices;
    }

    /** Whether a table begins with this file, and actions have added steps to it. */
    public boolean hasActionsOn(Step.Source source) {
        List<Lineage> chain = Optional.ofNullable(changes.present().get(source.table()))
                .map(Lineage::chain)
                .orElse(List.of());
        return chain.stream()
                        .anyMatch(link -> link.step() instanceof Step.Run run
                                && !run.words().isEmpty())
                && chain.getFirst().step() instanceof Step.Source first
                && first.file().equals(source.file());
    }

    /** Lets a table begin with another file. A warning says how its columns differ, and which steps then fail. */
    public void changeSource(String table, Path chosen) {
        Path file = chosen.toAbsolutePath().normalize();
        swapOrigin(
                "Change the source to " + Visible.of(String.valueOf(file.getFileName())),
                table,
                origin -> reading(file, origin));
    }

    /** Imports a table's file with other settings, and runs its steps again. */
    public void importAgain(Step.Source source) {
        swapOrigin("Change the import settings", source.table(), _ -> source);
    }

    /** {@code done} or {@code failed} hears how it went. A text that fails changes nothing. */
    void edit(Lineage step, String text, Runnable done, Consumer<Throwable> failed) {
        changes.revise(
                "Edit the step " + StepText.quoted(step),
                step.variable(),
                (present, maker) -> {
                    List<Lineage> chain = chainWith(step, present);
                    return maker.make(
                            Plan.ofSteps(present, chain, Map.of(step, maker.attempt(text, step, present.values()))));
                },
                done,
                failed);
    }

    void delete(Lineage step) {
        rearrange("Delete the step ", step, chain -> chain.remove(step));
    }

    /** Moves a step by so many places; up, for a negative number. */
    void move(Lineage step, int places) {
        rearrange("Move the step ", step, chain -> {
            int place = chain.indexOf(step);
            chain.add(Math.clamp(place + (long) places, 1, chain.size() - 1), chain.remove(place));
        });
    }

    /** Runs a skipped step on the rows that now stand at its positions. */
    void runAnyway(Lineage step) {
        changes.revise(
                "Run the step " + StepText.quoted(step),
                step.variable(),
                (present, maker) -> maker.make(Plan.ofSteps(
                        present,
                        chainWith(step, present),
                        Map.of(step, step.withStep(((Step.Run) step.step()).unguarded())))));
    }

    /** In its turn, makes the table as it was after a step. {@code show} takes over the sheet. */
    void recall(Lineage step, Consumer<Sheet> show) {
        changes.turns()
                .take(
                        () -> changes.make(
                                "Show " + StepText.title(step.variable()) + " as it was",
                                (_, maker) -> new Sheet(
                                        maker.snapshot(maker.make(step)),
                                        session.settings().zone()),
                                outcome -> {
                                    notices.warn(outcome.maker().warnings());
                                    show.accept(outcome.value());
                                },
                                notices::report),
                        notices::report);
    }

    private void rearrange(String verb, Lineage step, Consumer<List<Lineage>> change) {
        changes.revise(verb + StepText.quoted(step), step.variable(), (present, maker) -> {
            List<Lineage> chain = chainWith(step, present);
            change.accept(chain);
            return maker.make(Plan.ofSteps(present, chain, Map.of()));
        });
    }

    private static List<Lineage> chainWith(Lineage step, Map<String, Lineage> present) {
        List<Lineage> chain =
                new ArrayList<>(requireNonNull(present.get(step.variable())).chain());
        if (!chain.contains(step)) {
            throw FurrowException.value("the steps have just changed. Choose the step again.");
        }
        return chain;
    }

    private void swapOrigin(String title, String table, Function<Lineage, Step> replacement) {
        changes.revise(title, table, (present, maker) -> {
            Lineage old = origin(requireNonNull(present.get(table)));
            Step step = replacement.apply(old);
            Lineage now =
                    maker.make(new Lineage(old.variable(), step, step.uses().isEmpty() ? List.of() : old.inputs()));
            Optional<String> differences = differences(old, now, maker);
            maker.warnings().clear();
            differences.ifPresent(maker.warnings()::add);
            return maker.make(Plan.ofSwap(present, table, old, now));
        });
    }

    private static Optional<String> differences(Lineage old, Lineage now, Maker maker) {
        try (Snapshot after = maker.snapshot(now);
                Snapshot before = maker.snapshot(maker.make(old))) {
            return Effect.ofColumns(before.table(), after.table());
        } catch (FurrowException failure) {
            if (Failures.isCancellation(failure)) {
                throw failure;
            }
            return Optional.of("The columns were not compared, because the earlier file can no longer be read");
        }
    }

    /** A table's own first value, or that of the table which it is made from. */
    private static Lineage origin(Lineage table) {
        Lineage first = table.chain().getFirst();
        return first.step().inputs().isEmpty()
                ? first.inputs().stream()
                        .map(Reviser::origin)
                        .filter(input -> input.step() instanceof Step.Kept
                                || !input.step().inputs().isEmpty())
                        .findFirst()
                        .orElse(first)
                : first;
    }

    /** The settings of an import suit only a file of the same kind. */
    private static Step reading(Path file, Lineage origin) {
        Optional<Step> call = origin.step() instanceof Step.Run run ? Rewording.reading(run, file) : Optional.empty();
        boolean sameKind = origin.step() instanceof Step.Source source
                && kindOf(source.fileName()).equals(kindOf(String.valueOf(file.getFileName())));
        return call.orElseGet(() -> Step.Source.of(
                origin.variable(), file.toString(), sameKind ? ((Step.Source) origin.step()).options() : Map.of()));
    }

    private static String kindOf(String fileName) {
        return fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
