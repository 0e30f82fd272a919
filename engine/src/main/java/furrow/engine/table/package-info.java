/** Tables: immutable lists of named columns. */
@NullMarked
package furrow.engine.table;

import org.jspecify.annotations.NullMarked;
