package furrow.engine.sql.function;

import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Functions by name. A usage also says how many arguments there may be, as in {@code round(x[, digits])} and {@code
 * concat(value, ...)}.
 *
 * @param <T> what a function is given to make its formula
 */
final class Catalog<T> {
    private final Map<String, Entry<T>> entries = new LinkedHashMap<>();
    private String topic = "";

    /** An operator has no usage, since the parser knows its shape. */
    record Entry<T>(List<String> names, String usage, String help, String topic, Function<T, Formula> body) {
        void check(int count) {
            if (usage.isEmpty()) {
                return;
            }
            int least = count(usage.replaceAll("\\[.*]|, \\.\\.\\.", ""));
            if (count < least || (count > count(usage) && !usage.contains("..."))) {
                throw FurrowException.type(
                        "this call has too " + (count < least ? "few" : "many") + " arguments. Write " + usage + ".");
            }
        }

        private static int count(String usage) {
            return usage.endsWith("()") ? 0 : usage.split(",", -1).length;
        }
    }

    /** Turns to another heading of the reference. */
    Catalog<T> under(String heading) {
        topic = heading;
        return this;
    }

    /** Any other names come before the usage, with spaces after them. */
    void add(String usage, String help, Function<T, Formula> body) {
        int open = usage.indexOf('(');
        List<String> names = List.of(usage.substring(0, open).split(" ")).reversed();
        put(new Entry<>(names, names.getFirst() + usage.substring(open), help, topic, body));
    }

    void operator(String symbol, Function<T, Formula> body) {
        put(new Entry<>(List.of(symbol), "", "", topic, body));
    }

    @Nullable
    Entry<T> find(String name) {
        return entries.get(name);
    }

    /** The functions, without the operators. */
    Stream<Entry<T>> functions() {
        return entries.values().stream().distinct().filter(entry -> !entry.usage.isEmpty());
    }

    private void put(Entry<T> entry) {
        for (String name : entry.names) {
            if (entries.put(name, entry) != null) {
                throw new IllegalStateException("two functions are named " + name);
            }
        }
    }
}
