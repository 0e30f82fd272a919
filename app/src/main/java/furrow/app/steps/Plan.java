package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.journal.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The values that some variables are to have.
 *
 * @param revised what each value that is to change has become, under what it was
 */
record Plan(Map<String, Lineage> goals, Map<Lineage, Lineage> revised) {
    /**
     * Gives a table other steps.
     *
     * @param present the value of every variable
     * @param kept those of the table's steps that stay, in their new order; the first stays first
     * @param edited what is to be done in the place of some of them
     */
    static Plan ofSteps(Map<String, Lineage> present, List<Lineage> kept, Map<Lineage, Lineage> edited) {
        String table = kept.getFirst().variable();
        Set<Lineage> old = new HashSet<>(requireNonNull(present.get(table)).chain());
        Map<Lineage, Lineage> revised = new HashMap<>();
        // Another table may come from a step that is gone, or that now comes later. It gets the nearest before that.
        Function<Lineage, Optional<Lineage>> placed = value -> old.contains(value)
                ? value.chain().reversed().stream()
                        .map(revised::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                : Optional.empty();
        Lineage last = null;
        for (Lineage link : kept) {
            Lineage step = edited.getOrDefault(link, link);
            List<Lineage> inputs = new ArrayList<>();
            for (Lineage input : step.inputs()) {
                inputs.add(last != null && input.variable().equals(table) ? last : input.rewritten(placed, revised));
            }
            last = step.withInputs(inputs);
            revised.put(link, last);
        }
        return with(present, table, requireNonNull(last), revised);
    }

    /** Puts another value in the place of one that a table comes from. */
    static Plan ofSwap(Map<String, Lineage> present, String table, Lineage old, Lineage other) {
        Map<Lineage, Lineage> revised = new HashMap<>(Map.of(old, other));
        Lineage goal = requireNonNull(present.get(table))
                .rewritten(value -> Optional.of(other).filter(_ -> value.equals(old)), revised);
        return with(present, table, goal, revised);
    }

    /** A variable changes along if one of its own values had to be made again on the way. */
    private static Plan with(Map<String, Lineage> present, String table, Lineage goal, Map<Lineage, Lineage> revised) {
        Map<Lineage, Lineage> onTheWay = Map.copyOf(revised);
        Map<String, Lineage> goals = new LinkedHashMap<>(Map.of(table, goal));
        present.forEach((name, value) -> {
            if (!name.equals(table) && value.chain().stream().anyMatch(onTheWay::containsKey)) {
                goals.put(name, value.rewritten(old -> Optional.ofNullable(onTheWay.get(old)), revised));
            }
        });
        return new Plan(goals, revised);
    }
}
