/** JSON Lines and JSON arrays of objects, through the Jackson library. */
@NullMarked
package furrow.engine.io.json;

import org.jspecify.annotations.NullMarked;
