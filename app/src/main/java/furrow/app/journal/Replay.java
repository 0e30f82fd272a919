package furrow.app.journal;

import furrow.app.text.Failures;
import furrow.app.text.Words;
import furrow.engine.Session;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Makes variables again, once. One that cannot be made is left out, with all that come from it, rather than left half made. */
public final class Replay {

    private final Session session;
    private final Monitor monitor;
    private final Observer observer;
    private final Map<String, Loss> losses = new LinkedHashMap<>();
    private final Map<String, Loss> spared = new LinkedHashMap<>();
    private final IdentityHashMap<Step, Step> repeated = new IdentityHashMap<>();

    /** The variables that come straight from a file that may hold the effect of later steps, each with that file. */
    private final Map<String, Path> suspect = new HashMap<>();

    private Set<String> given = Set.of();
    private IdentityHashMap<Step, Path> rewritten = new IdentityHashMap<>();
    private UnaryOperator<Step> adjustment = UnaryOperator.identity();
    private boolean usesSpares;
    private UnaryOperator<Step.Run> newSpares = UnaryOperator.identity();

    /** Hears of the files that are read, and then of the step that read them. */
    public interface Observer extends Session.Listener {
        default void repeated(Step step) {}
    }

    /**
     * A variable that could not be made, the step at the root of that, and why it failed.
     *
     * @param why the reason, for where the step need not be named
     * @param heldBack whether the step could run, but might do what the user did not mean
     */
    public record Loss(String variable, Step cause, String reason, String why, boolean heldBack) {
        /** Whether the variable could be made without the step. */
        public boolean canBeSkipped() {
            return cause instanceof Step.Run run && run.canBeSkipped() && !run.unrepeatable();
        }
    }

    public Replay(Session session, Monitor monitor, Observer observer) {
        this.session = session;
        this.monitor = monitor;
        this.observer = observer;
    }

    /** Names the variables that have their value already, which no step may change. */
    public Replay given(Set<String> names) {
        given = names;
        return this;
    }

    /** Holds back the statements that {@link ChangedFiles#rewritten} files would go through. */
    public Replay wary(ChangedFiles files) {
        rewritten = files.rewritten();
        return this;
    }

    /** Runs another step in the place of each. */
    public Replay adjusting(UnaryOperator<Step> change) {
        adjustment = change;
        return this;
    }

    /** Lets a table whose edit is held back have the rows that the edit once gave, if they were kept. */
    public Replay withSpares() {
        usesSpares = true;
        return this;
    }

    /** Names what copies the tables of an edit whose spares no longer match, as soon as it has run. */
    public Replay renewingSpares(UnaryOperator<Step.Run> copier) {
        newSpares = copier;
        return this;
    }

    /** Repeats the steps, and leaves only the wanted variables. */
    public Replay run(List<Step> steps, Collection<String> wanted) {
        for (Step step : steps) {
            if (!given.containsAll(step.makes())) {
                settle(
                        step,
                        step.uses().stream()
                                .map(losses::get)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .or(() -> attempt(step)));
            }
            Path source = step instanceof Step.Copy copy
                    ? suspect.get(copy.from())
                    : step instanceof Step.Source ? rewritten.get(step) : null;
            step.makes().forEach(name -> suspect.compute(name, (_, _) -> source));
        }
        steps.stream()
                .flatMap(step -> step.makes().stream())
                .filter(name -> !wanted.contains(name) && !given.contains(name))
                .forEach(session::remove);
        Stream.of(losses, spared).forEach(some -> some.keySet().retainAll(wanted));
        return this;
    }

    public List<Loss> losses() {
        return List.copyOf(losses.values());
    }

    /** A step with its record of what it has met now. */
    public Step outcomeOf(Step step) {
        return repeated.getOrDefault(step, step);
    }

    /** A line for each step that was skipped; if {@code onlyNew}, not for those that had been skipped before. */
    public List<String> skipWarnings(boolean onlyNew) {
        return repeated.entrySet().stream()
                .filter(step -> step.getKey() instanceof Step.Run before
                        && (!onlyNew || before.skipped().isEmpty()))
                .flatMap(step -> ((Step.Run) step.getValue()).skipWarning().stream())
                .sorted()
                .toList();
    }

    /** The variables that come from a spare, each with the reason. */
    public List<Loss> spared() {
        return List.copyOf(spared.values());
    }

    /**
     * Tells a journal what its steps have met now.
     *
     * @param tried the variables that were to be made. A step that others come from stays as they knew it
     * @param made those of them that now have the value that their steps gave
     */
    public void report(Journal journal, Collection<String> tried, Collection<String> made) {
        Journal.State state = journal.state();
        IdentityHashMap<Step, Step> news = new IdentityHashMap<>(repeated);
        news.keySet().retainAll(Journal.identitySet(Journal.needed(state.steps(), made)));
        Journal.needed(
                        state.steps(),
                        state.variables().stream()
                                .filter(name -> !tried.contains(name))
                                .toList())
                .forEach(news::remove);
        journal.amend(step -> news.getOrDefault(step, step));
    }

    /** The variables that a script may need: those that it names, and those that their functions name in turn. */
    public static Set<String> namedBy(String script, List<Step> steps) {
        List<String> made =
                steps.stream().flatMap(step -> step.makes().stream()).toList();
        Set<String> names = Words.namesIn(script, made);
        for (int known = 0; known < names.size(); ) {
            known = names.size();
            for (Step step : steps) {
                if (!Collections.disjoint(names, step.makes())) {
                    names.addAll(Words.namesIn(
                            step instanceof Step.Run run
                                    ? run.text()
                                    : step instanceof Step.Kept kept ? kept.form() : "",
                            made));
                    names.addAll(step.uses());
                }
            }
        }
        return names;
    }

    private void settle(Step step, Optional<Loss> failure) {
        Optional<Loss> inherited =
                step.uses().stream().map(spared::get).filter(Objects::nonNull).findFirst();
        for (String name : step.makes()) {
            losses.remove(name);
            spared.remove(name);
            if (failure.isEmpty()) {
                inherited.ifPresent(reason -> spared.put(name, about(name, reason)));
            } else if (failure.get().heldBack() && tookSpare(step, name)) {
                spared.put(name, about(name, failure.get()));
            } else if (!given.contains(name)) {
                losses.put(name, about(name, failure.get()));
                session.remove(name);
            }
        }
    }

    private Optional<Loss> attempt(Step step) {
        try {
            monitor.checkCancelled();
            Optional<String> clash =
                    step.makes().stream().filter(given::contains).findFirst();
            if (clash.isPresent()) {
                throw FurrowException.value(
                        "the statement that makes it also changes " + clash.get() + ", which was given another value");
            }
            Step adjusted = adjustment.apply(step);
            Optional<Path> file = Stream.concat(
                            Stream.ofNullable(rewritten.get(step)),
                            step.uses().stream().map(suspect::get))
                    .filter(Objects::nonNull)
                    .findFirst();
            if (step instanceof Step.Run run && file.isPresent()) {
                return heldBack(
                        run,
                        "it was stored before Furrow wrote over " + file.get().getFileName()
                                + ", which may hold its effect already");
            }
            Step now = adjusted.repeat(session, monitor, observer);
            observer.repeated(step);
            if (adjusted instanceof Step.Run before && now instanceof Step.Run after && after.differsFrom(before)) {
                return heldBack(before, Repeater.OTHER_ROWS);
            }
            if (step instanceof Step.Run before
                    && !before.spares().isEmpty()
                    && now instanceof Step.Run after
                    && after.spares().isEmpty()) {
                now = newSpares.apply(after);
            }
            repeated.put(step, now);
            return Optional.empty();
        } catch (FurrowException failure) {
            return Optional.of(new Loss("", step, reasonOf(step, failure), Failures.oneLine(failure), false));
        }
    }

    private static String reasonOf(Step step, FurrowException failure) {
        return step instanceof Step.Run run && failure instanceof QueryException
                ? run.quoted() + " fails: " + Failures.oneLine(failure)
                : Failures.message(failure);
    }

    private boolean tookSpare(Step step, String name) {
        String file = usesSpares && step instanceof Step.Run run ? run.spares().get(name) : null;
        if (file == null) {
            return false;
        }
        try {
            Step.Kept.of(name, file).repeat(session, monitor, observer);
            return true;
        } catch (FurrowException _) {
            // The reason for holding the step back says more than this one.
            return false;
        }
    }

    private static Optional<Loss> heldBack(Step.Run step, String why) {
        return Optional.of(
                new Loss("", step, why.replaceFirst("^it", Matcher.quoteReplacement(step.quoted())), why, true));
    }

    private static Loss about(String name, Loss loss) {
        return new Loss(name, loss.cause(), loss.reason(), loss.why(), loss.heldBack());
    }
}
