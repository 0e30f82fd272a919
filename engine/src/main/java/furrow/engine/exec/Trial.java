package furrow.engine.exec;

import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.function.Casts;
import furrow.engine.function.SqlCall;
import furrow.engine.function.Undecided;
import furrow.engine.group.Groups;
import furrow.engine.plan.Schemas;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Constant;
import furrow.engine.value.Deferred;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a trial run, which finds mistakes before any row is read by running the script on tables without
 * rows. The real interpreter is thus also the type checker. Nothing that it assigns reaches the session.
 */
final class Trial extends Globals {
    private static final int LONGEST_VECTOR = 4096;
    private static final int MOST_STEPS = 20_000;

    private final Map<String, Value> overlay = new HashMap<>();
    private final Set<String> opaque = new HashSet<>();

    /** The session's variables that the script has dropped or assigned to. */
    private final Set<String> removed = new HashSet<>();

    /** The values that are sure to be the same in the real run. */
    private final Set<Value> known = Collections.newSetFromMap(new IdentityHashMap<>());

    private int steps;

    Trial(Variables variables, Job job, String current) {
        super(variables, job, current);
        setRefresher((_, _) -> {
            throw new Undecided();
        });
    }

    boolean isKnown(Value value) {
        return !(value instanceof Vector) || known.contains(value);
    }

    /** Notes whether a value is the real one, and empties it if it is long. */
    Value classify(Value value, boolean real) {
        if (value instanceof Value.Rows(Table table)) {
            return table.rows() > LONGEST_VECTOR ? new Value.Rows(Schemas.of(table)) : value;
        }
        if (!(value instanceof Vector vector)) {
            return value;
        }
        if (real && vector.rows() <= LONGEST_VECTOR) {
            known.add(value);
            return value;
        }
        // A stand-in must not pass for a constant, whose value functions would look at.
        if (vector.isScalar() && vector.expression() instanceof Constant && !known.contains(value)) {
            return unknown(vector.type(), 1);
        }
        return vector.rows() > LONGEST_VECTOR ? unknown(vector.type(), 0) : value;
    }

    static Vector unknown(DataType type, long rows) {
        return Vector.of(ConstantColumn.missing(type).repeated(rows), Groups.single(rows));
    }

    /** Gives up if a stand-in meets a value whose type the real one may take, as a text can be read as a date. */
    void requireSettledTypes(List<Value> arguments) {
        for (Value argument : arguments) {
            if (argument instanceof Vector single
                    && single.isScalar()
                    && !isKnown(single)
                    && arguments.stream()
                            .anyMatch(other -> other instanceof Vector met && mayBecome(single.type(), met.type()))) {
                throw new Undecided();
            }
        }
    }

    private static boolean mayBecome(DataType own, DataType other) {
        return own.isText()
                ? !other.isText() && !Casts.isNumeric(other)
                : own.isDouble() ? other.isDecimal() : own.equals(DataType.LOGICAL) && !Casts.isNumeric(other);
    }

    /** Keeps a long loop from making the check slow. */
    void countStep() {
        if (++steps > MOST_STEPS) {
            throw new Undecided();
        }
    }

    /** After a statement that could not be followed, whatever it may have changed is unknown. False if that is anything. */
    boolean giveUpOn(Node statement) {
        steps = 0;
        Set<String> assigned = statement.assigned();
        if (statement instanceof Node.Assign assign && assign.operator().equals("=") && has(currentName())) {
            // It may add a column.
            opaque.add(currentName());
        }
        Deque<String> names = new ArrayDeque<>(statement.names(true));
        for (Set<String> seen = new HashSet<>(); !names.isEmpty(); ) {
            String name = resolve(names.pop());
            if (name.equals(SqlCall.NAME)) {
                return false;
            }
            if (seen.add(name)
                    && !super.isView(name)
                    && overlay.getOrDefault(name, super.find(name)) instanceof Closure closure) {
                names.addAll(closure.definition().names(true));
            }
            // A name that is no variable may be a column or a built-in, but also one that the statement assigns.
            if (has(name) || assigned.contains(name)) {
                opaque.add(name);
            }
        }
        return true;
    }

    @Override
    boolean has(String name) {
        return overlay.containsKey(name) || opaque.contains(name) || (super.has(name) && !removed.contains(name));
    }

    @Override
    boolean isView(String name) {
        return super.isView(name) && !removed.contains(resolve(name));
    }

    @Override
    void remove(String name) {
        overlay.remove(name);
        opaque.remove(name);
        removed.add(name);
    }

    @Override
    public @Nullable Value find(String alias) {
        String name = resolve(alias);
        if (opaque.contains(name)) {
            throw new Undecided();
        }
        return overlay.computeIfAbsent(name, _ -> {
            Value real = removed.contains(name) ? null : super.find(name);
            return real == null ? null : emptied(real);
        });
    }

    @Override
    public void assign(String name, Value value) {
        remove(name);
        overlay.put(name, value);
    }

    @Override
    public void replace(String name, Table before, Table after) {
        overlay.put(resolve(name), new Value.Rows(after));
    }

    @Override
    public Stream<String> names() {
        return Stream.of(
                        overlay.keySet().stream(),
                        opaque.stream(),
                        super.names().filter(this::has))
                .flatMap(names -> names);
    }

    private Value emptied(Value value) {
        return switch (value) {
            // The script itself may give a store other columns.
            case Value.Rows rows when Stores.isOne(rows) -> throw new Undecided();
            case Value.Rows(Table table) -> new Value.Rows(Schemas.of(table));
            case Value.Items items ->
                new Value.Items(
                        items.names(),
                        items.values().stream().map(this::emptied).toList(),
                        items.rectangular());
            case RemoteTable remote -> new Value.Rows(remote.header());
            case Deferred _ -> throw new Undecided();
            case Closure closure when !closure.captured().isEmpty() -> throw new Undecided();
            default -> classify(value, true);
        };
    }
}
