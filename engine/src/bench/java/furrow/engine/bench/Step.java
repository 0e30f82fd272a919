package furrow.engine.bench;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/** One question, with its text for each engine by the key that {@code questions.txt} gives it. */
record Step(String name, Map<String, String> texts) {
    String text(String key) {
        return requireNonNull(texts.get(key.equals("r") && !texts.containsKey(key) ? "furrow" : key));
    }

    /** The statements that run ahead of Furrow's text, ready to be put before it. */
    String before() {
        return texts.containsKey("before") ? texts.get("before") + "; " : "";
    }

    boolean isOnlySql() {
        return !texts.containsKey("furrow");
    }

    boolean uses(String table) {
        return List.of(text("sql").split("\\W+", 0)).contains(table);
    }

    /** The position of a column whose order the question fixes, or -1. */
    int ordered() {
        return Integer.parseInt(texts.getOrDefault("ordered", "-1"));
    }
}
