/** SQL statements as they are written, in just the forms that Furrow runs. */
@NullMarked
package furrow.engine.sql.tree;

import org.jspecify.annotations.NullMarked;
