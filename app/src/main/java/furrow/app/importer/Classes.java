package furrow.app.importer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The types asked for: one for every column, or some by name. A name keeps its type while another layout hides it. */
record Classes(String forAll, Map<String, String> byName) {
    static final String ARGUMENT = "colClasses";

    static Classes of(List<String> entries) {
        String forAll = "";
        Map<String, String> byName = new HashMap<>();
        for (String entry : entries) {
            int equals = entry.lastIndexOf('=');
            if (equals < 0) {
                forAll = entry;
            } else {
                byName.put(entry.substring(0, equals), entry.substring(equals + 1));
            }
        }
        return new Classes(forAll, byName);
    }

    /** Empty for a column whose type is detected. */
    String classOf(String column) {
        return byName.getOrDefault(column, forAll);
    }

    Classes with(List<String> chosen, ColumnType type, List<String> columns) {
        if (chosen.size() == columns.size()) {
            return new Classes(type.className, Map.of());
        }
        Map<String, String> changed = new HashMap<>(byName);
        columns.forEach(column -> changed.put(column, classOf(column)));
        chosen.forEach(column -> changed.put(column, type.className));
        changed.values().removeIf(String::isEmpty);
        return new Classes("", changed);
    }

    /** The value of {@code colClasses} for a file with these columns. */
    List<String> entries(List<String> columns) {
        if (byName.isEmpty()) {
            return forAll.isEmpty() ? List.of() : List.of(forAll);
        }
        return columns.stream()
                .filter(column -> !classOf(column).isEmpty())
                .map(column -> column + "=" + classOf(column))
                .toList();
    }
}
