package furrow.app.journal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Puts the steps of some values into one list, each once. A step finds its inputs by name, so where two values of one
 * variable are needed at a time, one of them is set aside under another name.
 */
final class Sequencer {
    private final Map<String, Lineage> wanted;
    private final List<Lineage> pending = new ArrayList<>();
    private final Set<Lineage> made = new HashSet<>();

    /** How many pending steps use each value. Being wanted at the end counts as one. */
    private final Map<Lineage, Integer> readers = new HashMap<>();

    private final Map<String, Integer> makers = new HashMap<>();
    private final Map<String, Lineage> bound = new HashMap<>();
    private final Map<Lineage, String> aside = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();

    private Sequencer(Map<String, Lineage> wanted) {
        this.wanted = wanted;
    }

    /** {@code known} are the steps as they stand so far, which keep their order and their records where they can. */
    static List<Step> of(Map<String, Lineage> wanted, List<Lineage> known) {
        Sequencer sequencer = new Sequencer(wanted);
        sequencer.gather(known);
        while (!sequencer.pending.isEmpty()) {
            sequencer.place(sequencer.next());
        }
        wanted.values().forEach(sequencer::bind);
        return sequencer.steps;
    }

    private void gather(List<Lineage> known) {
        Set<Lineage> needed = new LinkedHashSet<>();
        wanted.values()
                .forEach(value -> value.ancestry(needed::contains).forEach(link -> needed.addAll(link.siblings())));
        Set<Lineage> listed = new HashSet<>();
        for (Lineage value : Stream.concat(known.stream(), needed.stream()).toList()) {
            if (needed.contains(value) && listed.addAll(value.siblings())) {
                pending.add(value);
                value.inputs().forEach(input -> readers.merge(input, 1, Integer::sum));
                value.step().makes().forEach(name -> makers.merge(name, 1, Integer::sum));
            }
        }
        wanted.values().forEach(value -> readers.merge(value, 1, Integer::sum));
    }

    private Lineage next() {
        Predicate<Lineage> ready = value -> made.containsAll(value.inputs());
        return pending.stream()
                .filter(ready.and(this::needsNoCopy))
                .findFirst()
                .orElseGet(() -> pending.stream().filter(ready).findFirst().orElseThrow());
    }

    private boolean needsNoCopy(Lineage value) {
        return value.inputs().stream().allMatch(input -> input.equals(bound.get(input.variable())))
                && value.siblings().stream().noneMatch(output -> isTooEarly(output) || displacesWhatIsNeeded(output));
    }

    private boolean isTooEarly(Lineage output) {
        return output.equals(wanted.get(output.variable())) && makers.getOrDefault(output.variable(), 0) > 1;
    }

    private boolean displacesWhatIsNeeded(Lineage output) {
        Lineage old = bound.get(output.variable());
        return old != null && readers.getOrDefault(old, 0) > (output.inputs().contains(old) ? 1 : 0);
    }

    private void place(Lineage value) {
        pending.remove(value);
        value.inputs().forEach(this::bind);
        value.inputs().forEach(input -> readers.merge(input, -1, Integer::sum));
        value.step().makes().forEach(this::setAside);
        steps.add(value.step());
        for (Lineage output : value.siblings()) {
            made.add(output);
            bound.put(output.variable(), output);
            makers.merge(output.variable(), -1, Integer::sum);
        }
    }

    private void bind(Lineage value) {
        if (!value.equals(bound.get(value.variable()))) {
            setAside(value.variable());
            steps.add(new Step.Copy(value.variable(), requireNonNull(aside.get(value))));
            bound.put(value.variable(), value);
        }
    }

    private void setAside(String variable) {
        Lineage value = bound.get(variable);
        if (value != null && readers.getOrDefault(value, 0) > 0 && !aside.containsKey(value)) {
            String name = variable + " (set aside " + (aside.size() + 1) + ")";
            aside.put(value, name);
            steps.add(new Step.Copy(name, variable));
        }
    }
}
