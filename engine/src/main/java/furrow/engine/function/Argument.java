package furrow.engine.function;

import furrow.engine.syntax.Node;
import furrow.engine.value.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One argument of a call. It is evaluated when it is first needed. */
public final class Argument {
    private final String name;
    private final @Nullable Node node;
    private final Supplier<Value> evaluation;
    private @Nullable Value value;

    /** The name is empty for an argument given by position. */
    public Argument(String name, @Nullable Node node, Supplier<Value> evaluation) {
        this.name = name;
        this.node = node;
        this.evaluation = evaluation;
    }

    public static Argument of(Value value) {
        return new Argument("", null, () -> value);
    }

    /** The same argument under another name. */
    Argument as(String other) {
        return new Argument(other, node, this::value);
    }

    public String name() {
        return name;
    }

    /** What was written, unless a function passed the value on. */
    public @Nullable Node node() {
        return node;
    }

    public Value value() {
        if (value == null) {
            value = evaluation.get();
        }
        return value;
    }

    /** The name for a column made from this argument: the given one, else that of a bare column, else empty. */
    String label() {
        return name.isEmpty() && node instanceof Node.Name bare ? bare.name() : name;
    }
}
