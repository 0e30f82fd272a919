package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.journal.Lineage;
import furrow.app.journal.Step;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells what each variable would be if its steps ran on the tables as they are now. It reads no row. */
final class Staleness {
    private final Map<String, Lineage> present;
    private final Set<String> tables;
    private final Map<String, Lineage> fresh = new HashMap<>();
    private final Map<String, Set<String>> causes = new HashMap<>();
    private final Map<Lineage, Lineage> revised = new HashMap<>();
    private final Set<String> underWay = new HashSet<>();

    /** Only {@code tables} are followed: a number or a function stays what it was when a step used it. */
    Staleness(Map<String, Lineage> present, Set<String> tables) {
        this.present = present;
        this.tables = tables;
    }

    /** The tables that have changed since a variable was made from them. */
    Set<String> causesOf(String name) {
        fresh(name);
        return causes.getOrDefault(name, Set.of());
    }

    /** Whether a variable comes from other files, or other versions of them, than it would now. */
    boolean hasOldFiles(String name) {
        return !filesOf(fresh(name).ancestry())
                .equals(filesOf(requireNonNull(present.get(name)).ancestry()));
    }

    /** Refreshes a variable, and the stale tables that it is made from. */
    Plan plan(String name) {
        Map<String, Lineage> goals = new LinkedHashMap<>();
        for (Lineage value : fresh(name).ancestry()) {
            if (value.equals(fresh.get(value.variable())) && !value.equals(present.get(value.variable()))) {
                goals.put(value.variable(), value);
            }
        }
        return new Plan(goals, revised);
    }

    /** A plain {@code copy(…)} was made to stay as it is, and so was a table of SQL's, which has views for what follows. */
    boolean isBackup(String name) {
        Lineage value = requireNonNull(present.get(name));
        return StepText.createsTable(value.chain().getFirst().step())
                || (value.previous().isEmpty() && value.step() instanceof Step.Run run && StepText.isCopy(run));
    }

    static Set<Map.Entry<Path, String>> filesOf(List<Lineage> values) {
        return values.stream()
                .flatMap(link -> link.step().inputs().entrySet().stream())
                .collect(Collectors.toSet());
    }

    Lineage fresh(String name) {
        if (!fresh.containsKey(name)) {
            underWay.add(name);
            Lineage value = requireNonNull(present.get(name));
            Lineage start = value.chain().getFirst();
            Map<String, Optional<Lineage>> followed = new HashMap<>();
            Map<Lineage, Lineage> changed = new HashMap<>();
            Set<String> changedInputs = new LinkedHashSet<>();
            Lineage rebuilt = value.rewritten(
                    input -> {
                        Optional<Lineage> now = followed.computeIfAbsent(input.variable(), used -> follow(used, start));
                        now.filter(other -> !other.equals(input)).ifPresent(_ -> changedInputs.add(input.variable()));
                        return now;
                    },
                    changed);
            revised.putAll(changed);
            causes.put(name, changedInputs);
            fresh.put(name, rebuilt);
            underWay.remove(name);
        }
        return requireNonNull(fresh.get(name));
    }

    /** A table is not followed by what has gone into it, such as its own totals that were looked up. That would never end. */
    private Optional<Lineage> follow(String table, Lineage start) {
        Lineage value = present.get(table);
        if (value == null
                || !tables.contains(table)
                || underWay.contains(table)
                || value.ancestry().stream().anyMatch(link -> isSameStep(link, start))) {
            return Optional.empty();
        }
        return Optional.of(isBackup(table) ? value : fresh(table));
    }

    private static boolean isSameStep(Lineage one, Lineage other) {
        return one.variable().equals(other.variable())
                && one.step().bare().equals(other.step().bare());
    }
}
