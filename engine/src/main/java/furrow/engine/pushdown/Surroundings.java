package furrow.engine.pushdown;

import furrow.engine.plan.Builder;
import furrow.engine.plan.Vector;
import furrow.engine.syntax.Node;
import org.jspecify.annotations.Nullable;

/** What a translation needs to know about the place of a query. */
public interface Surroundings {
    Builder builder();

    /** The value of a node that uses no column, computed here; null for any other node. */
    @Nullable
    Vector constant(Node node);

    /** Whether a function's name still stands for the built-in. */
    boolean isBuiltin(String function);
}
