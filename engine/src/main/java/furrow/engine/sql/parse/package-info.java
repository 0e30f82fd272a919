/** Reads SQL into its tree, through JSqlParser, and refuses what has no form there. */
@NullMarked
package furrow.engine.sql.parse;

import org.jspecify.annotations.NullMarked;
