package furrow.engine.io.csv;

import static furrow.engine.io.csv.Readings.TEXT;
import static java.util.Objects.requireNonNull;

import furrow.engine.io.Evidence;
import furrow.engine.io.Imported;
import furrow.engine.io.Problems;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Settles the columns of several files by name, as if their rows were in one file. Files with different separators
 * come from different programs, so each such kind keeps its own decimal mark and date order.
 */
public final class SharedReadings {
    private final Map<Integer, Map<String, Integer>> readings = new HashMap<>();
    private final Map<Integer, Conventions> conventions = new HashMap<>();
    private final Set<String> texts = new HashSet<>();

    /** The columns that became text in a file in which they hold only values, each with the reason. */
    private final Map<String, String> turned = new LinkedHashMap<>();

    public SharedReadings(List<Imported> files) {
        for (Imported file : files) {
            List<String> names = file.table().names();
            List<Integer> own = file.evidence().readings();
            Map<String, Integer> shared =
                    readings.computeIfAbsent(file.evidence().separator(), _ -> new HashMap<>());
            for (int k = 0; k < names.size(); k++) {
                if (k < own.size()) {
                    shared.merge(names.get(k), own.get(k), Readings::both);
                } else if (file.table().column(k).type().isText()) {
                    texts.add(names.get(k));
                }
            }
        }
        readings.forEach((separator, shared) -> {
            Conventions common = conventionsOf(separator, List.copyOf(shared.values()));
            conventions.put(separator, common);
            shared.forEach((name, column) -> {
                if (common.settle(column) == TEXT) {
                    texts.add(name);
                }
            });
        });
    }

    /** Whether a column is text in the end. It must then be so in every file, or a file's own characters are lost. */
    public boolean isText(String column) {
        return texts.contains(column);
    }

    /** The columns of a file that are text in the end, but not in its table. */
    public List<String> lackingText(Table file) {
        return IntStream.range(0, file.width())
                .filter(k -> !file.column(k).type().isText())
                .mapToObj(file.names()::get)
                .filter(this::isText)
                .toList();
    }

    /** The readings with which a file must be read again, or null if it was read in the agreed way. */
    public @Nullable List<Integer> agreed(Imported file) {
        Evidence evidence = file.evidence();
        Conventions alone = conventionsOf(evidence.separator(), evidence.readings());
        List<Integer> agreed = new ArrayList<>();
        Map<String, String> reasons = new LinkedHashMap<>();
        boolean same = true;
        for (int k = 0; k < evidence.readings().size(); k++) {
            String name = file.table().names().get(k);
            int own = evidence.readings().get(k);
            int shared = requireNonNull(
                    requireNonNull(readings.get(evidence.separator())).get(name));
            int settled = isText(name)
                    ? TEXT
                    : requireNonNull(conventions.get(evidence.separator())).settle(shared);
            same &= suits(alone.settle(own), settled);
            // A column that is text by its own cells stays open, so that the value which made it so is named again.
            agreed.add(own == TEXT ? Readings.OPEN : settled);
            if (settled == TEXT && own != TEXT && !Readings.has(own, Readings.NO_VALUE)) {
                String doubt =
                        requireNonNull(conventions.get(evidence.separator())).settle(shared) == TEXT
                                ? Settlement.doubt(shared, TEXT)
                                : null;
                reasons.put(
                        name,
                        Objects.requireNonNullElse(
                                doubt, "no one type and spelling fits its values in all files, so the column is text"));
            }
        }
        if (same) {
            return null;
        }
        reasons.forEach(turned::putIfAbsent);
        return agreed;
    }

    /** Says why columns are text, for the files that were {@link #agreed} on. */
    public void report(Problems problems) {
        turned.forEach((column, reason) -> problems.add(0, column, "", reason));
    }

    private static boolean suits(int own, int settled) {
        if (own == TEXT || settled == TEXT) {
            return own == settled;
        }
        return Readings.has(own, Readings.NO_VALUE)
                || (Readings.kinds(own) == Readings.kinds(settled) && Readings.serves(own, settled));
    }

    private static Conventions conventionsOf(int separator, List<Integer> columns) {
        return Conventions.of(
                separator, columns.stream().mapToInt(Integer::intValue).toArray());
    }
}
