package furrow.engine.exec;

import furrow.engine.syntax.Node;
import furrow.engine.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A user's function. Calling it evaluates the body on vectors that are not computed yet, so it costs what its body
 * would cost if written in place.
 *
 * @param captured the local variables that it was defined among
 * @param home the query that it was defined in, if any; a stored function has none
 */
record Closure(
        Node.Lambda definition,
        Map<String, Value> captured,
        @Nullable Scope home) implements Value.Callable {}
