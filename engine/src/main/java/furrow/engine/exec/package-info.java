/** The interpreter: statements, scopes, and the meaning of {@code DT[i, j, by]}. */
@NullMarked
package furrow.engine.exec;

import org.jspecify.annotations.NullMarked;
