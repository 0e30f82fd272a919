package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.value.Expression;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session's variables. Each holds a lease on its memory. Any thread may use them. */
public final class Variables implements AutoCloseable {
    /** Stands for the current table, unless a variable has this name. */
    static final String ALIAS = "DT";

    private final Map<String, Binding> bindings = new LinkedHashMap<>();

    private record Binding(
            Value value, Lease lease, @Nullable View view) {}

    /**
     * How a variable that SQL made as a view is made again.
     *
     * @param inputs the values that it was made from, only to tell whether they have changed
     */
    record View(Place statement, Map<String, Value> inputs) {}

    /** The value of a variable, kept alive by the lease; or null. */
    public synchronized @Nullable Value get(String name, Lease lease) {
        Binding binding = bindings.get(name);
        if (binding != null) {
            regions(binding.value, lease::hold);
        }
        return binding == null ? null : binding.value;
    }

    /** Binds a value whose vectors are all constant or written out. */
    public void put(String name, Value value) {
        put(name, value, null);
    }

    synchronized void put(String name, Value value, @Nullable View view) {
        Lease lease = Lease.of(visitor -> regions(value, visitor));
        release(bindings.put(name, new Binding(value, lease, view)));
    }

    /** Binds what a variable among some others holds, if there is one. A view stays one. */
    public void adopt(String name, Variables others, String itsName) {
        try (Lease lease = new Lease()) {
            Value value = others.get(itsName, lease);
            if (value != null) {
                put(name, value, others.view(itsName));
            }
        }
    }

    synchronized @Nullable View view(String name) {
        Binding binding = bindings.get(name);
        return binding == null ? null : binding.view;
    }

    /** Whether this is a view whose rows may no longer be those of its query. */
    synchronized boolean isStale(String name) {
        View view = view(name);
        return view != null
                && view.inputs.entrySet().stream().anyMatch(input -> {
                    Binding now = bindings.get(input.getKey());
                    return now == null
                            || !now.value.equals(input.getValue())
                            || Stores.isOne(now.value)
                            || isStale(input.getKey());
                });
    }

    /** Whether a variable is another, or a view that reads it. */
    synchronized boolean isMadeFrom(String name, String other) {
        View view = view(name);
        return name.equals(other)
                || (view != null && view.inputs.keySet().stream().anyMatch(input -> isMadeFrom(input, other)));
    }

    /** Binds a changed table, unless another script has changed the variable meanwhile, whose work would be lost. A store holds no work. */
    public synchronized void replace(String name, Table before, Table after) {
        Binding binding = bindings.get(name);
        if (binding == null
                || !(binding.value instanceof Value.Rows(Table held)
                        && (held.equals(before) || held.store() != null))) {
            throw FurrowException.value(Spelling.quote(name) + " was changed or closed while this ran. Run it again.");
        }
        put(name, new Value.Rows(after));
    }

    /** Binds a store's new table wherever its old one is. */
    synchronized void renew(Table before, Table now) {
        for (String name : before.equals(now) ? List.<String>of() : names()) {
            if (requireNonNull(bindings.get(name)).value.equals(new Value.Rows(before))) {
                put(name, new Value.Rows(now));
            }
        }
    }

    public synchronized void remove(String name) {
        release(bindings.remove(name));
    }

    public synchronized List<String> names() {
        return List.copyOf(bindings.keySet());
    }

    synchronized boolean has(String name) {
        return bindings.containsKey(name);
    }

    @Override
    public synchronized void close() {
        names().forEach(this::remove);
    }

    /** Whether a value is or holds a connection or a remote table. */
    static boolean holdsDatabase(Value value) {
        return switch (value) {
            case Value.Items items -> items.values().stream().anyMatch(Variables::holdsDatabase);
            case Closure closure -> closure.captured().values().stream().anyMatch(Variables::holdsDatabase);
            default -> value instanceof Value.Link || value instanceof RemoteTable;
        };
    }

    private static void release(@Nullable Binding binding) {
        if (binding != null) {
            binding.lease.close();
        }
    }

    private static void regions(Value value, Consumer<Region> visitor) {
        switch (value) {
            case Value.Rows(Table table) -> table.regions(visitor);
            case Vector vector
            when vector.expression() instanceof Expression.Data(Column column) -> column.regions(visitor);
            case Value.Items items -> items.values().forEach(item -> regions(item, visitor));
            case Closure closure -> closure.captured().values().forEach(item -> regions(item, visitor));
            default -> {}
        }
    }
}
