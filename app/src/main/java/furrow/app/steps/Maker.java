package furrow.app.steps;

import furrow.app.importer.ScriptReads;
import furrow.app.journal.Lineage;
import furrow.app.journal.Recorder;
import furrow.app.journal.Replay;
import furrow.app.journal.Rewording;
import furrow.app.journal.Step;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.edit.Edits;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes values from their lineages on the side, running only the steps whose values are not at hand. A step that fails
 * on its table is skipped and marked. It is for one piece of background work, and holds what it made until it is closed.
 */
final class Maker implements AutoCloseable {
    private final Session session;
    private final Recorder recorder;
    private final Values own;
    private final List<Values> atHand;
    private final ScriptReads reads = new ScriptReads();
    private final Map<Lineage, Lineage> made = new HashMap<>();
    private final Map<Lineage, Lineage> former = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final Map<Lineage, String> surprises = new HashMap<>();
    private Monitor monitor = new Monitor("make");

    /** It takes over {@code present}, and only borrows from {@code earlier}. */
    Maker(Session session, Recorder recorder, Values present, List<Values> earlier) {
        this.session = session;
        this.recorder = recorder;
        own = present;
        atHand = Stream.concat(Stream.of(present), earlier.stream()).toList();
    }

    Maker watchedBy(Monitor watcher) {
        monitor = watcher;
        return this;
    }

    /** The goals as they came out: their steps have a record of what they met. */
    Map<String, Lineage> make(Plan plan) {
        plan.revised().forEach((old, now) -> former.put(now, old));
        Map<String, Lineage> results = new LinkedHashMap<>();
        plan.goals().forEach((name, goal) -> results.put(name, make(goal)));
        return results;
    }

    /** Like {@code make}, but it fails rather than give what the user would not expect, such as a skipped step. */
    Map<String, Lineage> makeWhole(Plan plan) {
        Map<String, Lineage> results = make(plan);
        for (Lineage result : results.values()) {
            for (Lineage value : result.ancestry()) {
                if (surprises.containsKey(value)) {
                    throw FurrowException.value(surprises.get(value));
                }
            }
        }
        return results;
    }

    Lineage make(Lineage goal) {
        for (Lineage planned : stillToMake(goal)) {
            Lineage actual = planned.withInputs(planned.inputs().stream()
                    .map(input -> outcomeOf(input).orElseThrow())
                    .toList());
            made.put(planned, outcomeOf(actual).orElseGet(() -> run(actual, former.get(planned))));
        }
        return outcomeOf(goal).orElseThrow();
    }

    /** Runs a text that the user has written in place of a step. {@code others} are the values that it may use. */
    Lineage attempt(String text, Lineage step, Collection<Lineage> others) {
        Map<String, Lineage> known = new HashMap<>();
        others.stream()
                .filter(value -> !value.variable().equals(step.variable())
                        && outcomeOf(value).isPresent())
                .forEach(value -> known.put(value.variable(), value));
        step.inputs().forEach(input -> known.put(input.variable(), make(input)));
        try (Session scratch = sessionOf(known.values())) {
            Step.Run run = Rewording.edited((Step.Run) step.step(), text, step.variable(), scratch, monitor);
            if (step.previous().isPresent() && !run.uses().contains(step.variable())) {
                throw FurrowException.value("this makes " + step.variable()
                        + " afresh, so the steps before it would be lost. Edit the first step instead.");
            }
            List<Lineage> inputs =
                    run.uses().stream().map(known::get).filter(Objects::nonNull).toList();
            return keep(new Lineage(step.variable(), recorder.withSpares(run, scratch), inputs), scratch);
        }
    }

    /** The table of a value that has been made. */
    Snapshot snapshot(Lineage value) {
        try (Session scratch = sessionOf(List.of(value))) {
            return scratch.snapshot(value.variable())
                    .orElseThrow(() -> FurrowException.value(value.variable() + " was not a table at that step"));
        }
    }

    /** Gives a value that has been made to its variable. */
    void lend(Lineage value, Session borrower) {
        for (Values values : atHand) {
            if (values.lend(value, borrower)) {
                return;
            }
        }
    }

    /** What the user would not expect: steps that were skipped, and files that have changed. */
    List<String> warnings() {
        return warnings;
    }

    ScriptReads reads() {
        return reads;
    }

    @Override
    public void close() {
        own.close();
    }

    /** The files that a table's records come from, without those that later steps bring in. */
    private static Set<Map.Entry<Path, String>> firstFilesOf(Lineage value) {
        return Staleness.filesOf(value.chain().getFirst().ancestry());
    }

    private List<Lineage> stillToMake(Lineage goal) {
        return goal.ancestry(value -> outcomeOf(value).isPresent());
    }

    private Optional<Lineage> outcomeOf(Lineage value) {
        return Optional.ofNullable(made.get(value))
                .or(() -> atHand.stream()
                        .flatMap(values -> values.find(value).stream())
                        .findFirst());
    }

    /** {@code before} is what the value was until its step or its inputs changed, if they did. */
    private Lineage run(Lineage value, @Nullable Lineage before) {
        Step step = value.step();
        Step attempted = before != null && step instanceof Step.Run run
                ? (run.isByPosition() && hasRowsOf(before, value) ? run.unguarded() : run).asOfNow()
                : step;
        try (Session scratch = sessionOf(value.inputs())) {
            Replay replay = new Replay(scratch, monitor, reads)
                    .renewingSpares(run -> recorder.withSpares(run, scratch))
                    .run(List.of(attempted), step.makes());
            monitor.checkCancelled();
            Step now = replay.losses().isEmpty()
                    ? replay.outcomeOf(attempted)
                    : skipped(value, replay.losses().getFirst(), scratch);
            int known = warnings.size();
            warnOf(step, now);
            if (warnings.size() > known) {
                surprises.put(value.withStep(now), warnings.get(known));
            }
            return keep(value.withStep(now), scratch);
        }
    }

    private Step skipped(Lineage value, Replay.Loss loss, Session scratch) {
        if (!(value.step() instanceof Step.Run run && run.canBeSkipped())) {
            throw FurrowException.value(StepText.title(value.variable()) + " cannot be made: " + loss.reason());
        }
        lend(value.previous().orElseThrow(), scratch);
        return run.skippedFor(loss.why());
    }

    private void warnOf(Step planned, Step now) {
        if (planned instanceof Step.Run before && before.skipped().isEmpty() && now instanceof Step.Run after) {
            after.skipWarning().ifPresent(warnings::add);
        }
        planned.inputs().forEach((file, version) -> {
            if (!version.isEmpty() && !version.equals(now.inputs().getOrDefault(file, version))) {
                warnings.add(file.getFileName() + " has changed since it was last read, and was read as it is now");
            }
        });
    }

    /** Whether a step meets each record where it stood when the step was last run, though its cells may differ. */
    private boolean hasRowsOf(Lineage before, Lineage now) {
        Optional<Lineage> met = before.previous();
        if (met.isEmpty()
                || now.previous().isEmpty()
                || !((Step.Run) before.step()).skipped().isEmpty()
                || !firstFilesOf(before).equals(firstFilesOf(now))
                || !Staleness.filesOf(now.ancestry()).containsAll(Staleness.filesOf(stillToMake(met.get())))
                || !make(met.get()).equals(met.get())) {
            return false;
        }
        try (Snapshot then = snapshot(met.get());
                Snapshot present = snapshot(now.previous().get())) {
            return Edits.keepsRows(then.table(), present.table());
        }
    }

    /** Takes a value from the session that holds it. */
    Lineage keep(Lineage value, Session holder) {
        value.siblings().forEach(output -> own.put(output, holder));
        return value;
    }

    private Session sessionOf(Collection<Lineage> values) {
        Session scratch = session.scratch();
        values.forEach(value -> lend(value, scratch));
        return scratch;
    }
}
