/** SQL's operators, casts and functions, as formulas of built-ins with DuckDB's meaning. */
@NullMarked
package furrow.engine.sql.function;

import org.jspecify.annotations.NullMarked;
