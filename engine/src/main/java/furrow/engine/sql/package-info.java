/** Binds SQL to plans: it resolves names, and writes SQL's meaning into the nodes. */
@NullMarked
package furrow.engine.sql;

import org.jspecify.annotations.NullMarked;
