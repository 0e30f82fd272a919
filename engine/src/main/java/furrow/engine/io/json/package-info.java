/** JSON as tables, and the fields of nested values, through the Jackson library. */
@NullMarked
package furrow.engine.io.json;

import org.jspecify.annotations.NullMarked;
