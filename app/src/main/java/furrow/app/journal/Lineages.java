package furrow.app.journal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads from a list of steps how each variable was made. It remembers its last reading, of which the next repeats most. */
final class Lineages {
    private List<Step> read = List.of();
    private List<Lineage> ofSteps = List.of();
    private Map<String, Lineage> last = Map.of();

    /** The last value of every variable that the steps make. */
    Map<String, Lineage> ofVariables(List<Step> steps) {
        read(steps);
        return last;
    }

    /** A value for each step, in their order. A copy makes no value of its own. */
    List<Lineage> ofSteps(List<Step> steps) {
        read(steps);
        return ofSteps;
    }

    private void read(List<Step> steps) {
        if (steps.equals(read)) {
            return;
        }
        IdentityHashMap<Step, Lineage> earlier = new IdentityHashMap<>();
        ofSteps.forEach(value -> earlier.put(value.step(), value));
        Map<String, Lineage> bound = new HashMap<>();
        List<Lineage> found = new ArrayList<>();
        for (Step step : steps) {
            List<Lineage> inputs = step.uses().stream()
                    .map(bound::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (step instanceof Step.Copy copy) {
                inputs.forEach(input -> bound.put(copy.variable(), input));
            } else {
                Lineage known = earlier.get(step);
                Lineage value = known != null
                        ? known.withInputs(inputs)
                        : new Lineage(step.makes().getFirst(), step, inputs);
                found.add(value);
                value.siblings().forEach(output -> bound.put(output.variable(), output));
            }
        }
        read = steps;
        ofSteps = found;
        last = bound;
    }
}
