package furrow.app.journal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The variables, and just those steps that are needed to make them again. Any thread may use it. Equal steps can stand at
 * several places, so they are told apart by identity.
 */
public final class Journal {
    private final Set<String> variables = new LinkedHashSet<>();
    private List<Step> steps = List.of();
    private final Lineages lineages = new Lineages();
    private boolean anyWritten;
    private Runnable changed = () -> {};

    /** The journal at one moment. */
    public record State(List<Step> steps, List<String> variables) {}

    public synchronized State state() {
        return new State(steps, List.copyOf(variables));
    }

    public synchronized List<Step> steps() {
        return steps;
    }

    public synchronized List<String> variables() {
        return List.copyOf(variables);
    }

    public synchronized void reset(List<Step> stored, List<String> names) {
        variables.clear();
        variables.addAll(names);
        setSteps(stored);
    }

    public synchronized void add(Step step) {
        variables.addAll(step.makes());
        setSteps(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    /** Forgets a variable. Its steps stay as long as another was made from it. */
    public synchronized void remove(String name) {
        variables.remove(name);
        setSteps(steps);
    }

    /** Names who hears of every change, on the thread that made it. */
    public synchronized void onChange(Runnable listener) {
        changed = listener;
    }

    /** How each variable was made, in their order. */
    public synchronized Map<String, Lineage> lineages() {
        Map<String, Lineage> made = lineages.ofVariables(steps);
        Map<String, Lineage> ordered = new LinkedHashMap<>();
        variables.forEach(name -> ordered.compute(name, (_, _) -> made.get(name)));
        return ordered;
    }

    /** Lets some variables be made in other ways. All the others keep their values. */
    public synchronized void put(Map<String, Lineage> others) {
        Map<String, Lineage> wanted = lineages();
        wanted.putAll(others);
        variables.addAll(others.keySet());
        setSteps(Sequencer.of(wanted, lineages.ofSteps(steps)));
    }

    /** Lets a step make a value, for its variable and for all that come from it. */
    synchronized void substitute(Lineage value, Step step) {
        Lineage other = new Lineage(value.variable(), step, List.of());
        Map<String, Lineage> all = lineages();
        all.replaceAll((_, old) -> old.replacing(value, other));
        put(all);
    }

    /** Whether a variable has this name, or had it in a step that is still needed. */
    public synchronized boolean knows(String name) {
        return variables.contains(name)
                || steps.stream().anyMatch(step -> step.makes().contains(name));
    }

    /** Gives a variable a name that the journal does not know. */
    public synchronized void rename(String from, String to) {
        reset(
                steps.stream().map(step -> Rewording.renamed(step, from, to)).toList(),
                variables.stream().map(name -> name.equals(from) ? to : name).toList());
    }

    /** Puts the variables in an order. Those that it does not name come last. */
    public synchronized void order(List<String> names) {
        reset(
                steps,
                Stream.concat(names.stream().filter(variables::contains), variables.stream())
                        .toList());
    }

    private void setSteps(List<Step> all) {
        steps = needed(all, variables);
        changed.run();
    }

    /** Changes steps where they stand. */
    public synchronized void amend(UnaryOperator<Step> change) {
        reset(steps.stream().map(change).toList(), variables());
    }

    public synchronized void amend(Step old, Step other) {
        Set<Step> one = identitySet(List.of(old));
        amend(step -> one.contains(step) ? other : step);
    }

    /** Lets the edits by position that a table has gone through outlast rows that are added after theirs. */
    public synchronized void allowGrowth(String name) {
        for (Step step : recipe(name)) {
            if (step instanceof Step.Run run && !run.ofAnyLength().equals(run)) {
                amend(run, run.ofAnyLength());
            }
        }
    }

    /** Amends a step so that it makes more variables. */
    synchronized void addTo(Step old, Step other) {
        variables.addAll(other.makes());
        amend(old, other);
    }

    /** Lets one step make a variable in place of its recipe, unless that has changed meanwhile. */
    public synchronized void rebase(String name, List<Step> recipe, Step step) {
        if (!variables.contains(name) || !isSame(recipe(name), recipe)) {
            return;
        }
        if (recipe.size() == 1 && dependents(recipe).equals(List.of(name))) {
            amend(recipe(name).getFirst(), step);
        } else {
            add(step);
        }
    }

    /** The file of a table that is still just what the file held. */
    public synchronized Optional<Step.Source> sourceOf(String name) {
        return sourceIn(Optional.ofNullable(lineages().get(name)));
    }

    /** The file that a table's steps begin with. */
    public synchronized Optional<Step.Source> firstSourceOf(String name) {
        return sourceIn(Optional.ofNullable(lineages().get(name))
                .map(value -> value.chain().getFirst()));
    }

    private static Optional<Step.Source> sourceIn(Optional<Lineage> made) {
        return made.map(value -> value.step() instanceof Step.Source source ? source : null)
                .filter(source -> source.kept().isEmpty());
    }

    /** The steps that a variable's present value comes from. */
    public synchronized List<Step> recipe(String name) {
        return needed(steps, List.of(name));
    }

    /** The variables whose present values come from any of these steps. */
    public synchronized List<String> dependents(Collection<? extends Step> causes) {
        Set<Step> known = identitySet(causes);
        Set<String> reached = new HashSet<>();
        for (Step step : steps) {
            if (known.contains(step) || !Collections.disjoint(step.uses(), reached)) {
                reached.addAll(step.makes());
            } else {
                step.makes().forEach(reached::remove);
            }
        }
        return variables.stream().filter(reached::contains).toList();
    }

    /** Notes that a file was written, which a statement that is no longer here may have read. */
    synchronized void noteWrite() {
        anyWritten = true;
    }

    /** Notes that a variable has an earlier value again, and tells whether its steps would still make that. */
    public synchronized boolean recall(String name, List<Step> recipe) {
        Step last = recipe.isEmpty() ? null : recipe.getLast();
        boolean same = last instanceof Step.Run run
                && run.makes().size() == 1
                && !(anyWritten
                        && recipe.stream()
                                .anyMatch(step -> step instanceof Step.Run
                                        && !step.inputs().isEmpty()))
                && needed(steps, run.uses()).equals(recipe.subList(0, recipe.size() - 1));
        add(
                same
                        ? recipe.getLast()
                        : Step.Run.unknown(last instanceof Step.Run run ? run.lines() : List.of(), List.of(name)));
        return same;
    }

    /** Whether two lists do the same, whatever they met when they last ran. */
    public static boolean isSame(List<Step> some, List<Step> others) {
        return some.stream()
                .map(Step::bare)
                .toList()
                .equals(others.stream().map(Step::bare).toList());
    }

    /** Those of the steps that these variables' last values come from. */
    public static List<Step> needed(List<Step> steps, Collection<String> names) {
        Set<String> wanted = new HashSet<>(names);
        List<Step> kept = new ArrayList<>();
        for (Step step : steps.reversed()) {
            if (wanted.removeAll(step.makes())) {
                kept.add(step);
                wanted.addAll(step.uses());
            }
        }
        return List.copyOf(kept.reversed());
    }

    static Set<Step> identitySet(Collection<? extends Step> steps) {
        Set<Step> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(steps);
        return set;
    }
}
