package furrow.engine.io;

import furrow.engine.error.FurrowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every column a name of its own. */
public final class ColumnNames {
    private ColumnNames() {}

    /** Refuses a {@code col.names} of the wrong length. */
    public static void requireOneEach(List<String> given, int width) {
        if (given.size() != width) {
            throw FurrowException.value("`col.names` has " + given.size() + " names for " + width + " columns");
        }
    }

    /**
     * An unnamed third column becomes {@code V3} and a repeated {@code x} becomes {@code x_2}, or the next number if
     * the file itself uses that name.
     */
    public static List<String> distinct(List<String> given, int width) {
        Set<String> reserved = new HashSet<>(given);
        Set<String> used = new HashSet<>();
        Map<String, Integer> lastSuffix = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            boolean named = column < given.size() && !given.get(column).isEmpty();
            String wanted = named ? given.get(column) : "V" + (column + 1);
            String name = wanted;
            if (used.contains(name) || (!named && reserved.contains(name))) {
                int suffix = lastSuffix.getOrDefault(wanted, 1);
                do {
                    name = wanted + "_" + ++suffix;
                } while (used.contains(name) || reserved.contains(name));
                lastSuffix.put(wanted, suffix);
            }
            used.add(name);
            names.add(name);
        }
        return names;
    }
}
