/** Staging for the formats whose cells carry their types, which is all but delimited text. */
@NullMarked
package furrow.engine.io.typed;

import org.jspecify.annotations.NullMarked;
