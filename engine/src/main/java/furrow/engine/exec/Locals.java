package furrow.engine.exec;

import furrow.engine.group.Groups;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables of one function call, or of one {@code j}. */
record Locals(Scope outer, Map<String, Value> values) implements Scope {
    Locals(Scope outer) {
        this(outer, new LinkedHashMap<>());
    }

    @Override
    public @Nullable Value find(String name) {
        return values.containsKey(name) ? values.get(name) : outer.find(name);
    }

    @Override
    public @Nullable Value findVariable(String name) {
        return values.containsKey(name) ? values.get(name) : outer.findVariable(name);
    }

    @Override
    public void assign(String name, Value value) {
        values.put(name, value);
    }

    @Override
    public void replace(String name, Table before, Table after) {
        if (values.replace(name, new Value.Rows(after)) == null) {
            outer.replace(name, before, after);
        }
    }

    @Override
    public Stream<String> names() {
        return Stream.concat(values.keySet().stream(), outer.names());
    }

    @Override
    public @Nullable Groups frame() {
        return outer.frame();
    }
}
