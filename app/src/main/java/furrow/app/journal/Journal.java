package furrow.app.journal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The variables, and just those steps that are needed to make them again. */
public final class Journal {
    private final Set<String> variables = new LinkedHashSet<>();
    private List<Step> steps = List.of();

    public List<Step> steps() {
        return steps;
    }

    public List<String> variables() {
        return List.copyOf(variables);
    }

    public void reset(List<Step> stored, List<String> names) {
        variables.clear();
        variables.addAll(names);
        steps = needed(stored, variables);
    }

    public void add(Step step) {
        variables.addAll(step.makes());
        steps = needed(Stream.concat(steps.stream(), Stream.of(step)).toList(), variables);
    }

    /** Forgets a variable. Its steps stay as long as another was made from it. */
    public void remove(String name) {
        variables.remove(name);
        steps = needed(steps, variables);
    }

    /** The file of a table that is still just what the file held. */
    public Optional<Step.Source> sourceOf(String name) {
        List<Step> recipe = variables.contains(name) ? recipe(name) : List.of();
        return recipe.size() == 1 && recipe.getFirst() instanceof Step.Source source
                ? Optional.of(source)
                : Optional.empty();
    }

    /** The steps that a variable's present value comes from. */
    public List<Step> recipe(String name) {
        return needed(steps, List.of(name));
    }

    /** Notes that a variable has an earlier value again, which can be repeated only if its inputs are as they were. */
    public void recall(String name, List<Step> recipe) {
        if (!recipe.isEmpty() && recipe.getLast() instanceof Step.Run run) {
            boolean same =
                    run.makes().size() == 1 && needed(steps, run.uses()).equals(recipe.subList(0, recipe.size() - 1));
            add(same ? run : new Step.Run(run.lines(), "", List.of(), List.of(name), "", "", true));
        }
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
}
