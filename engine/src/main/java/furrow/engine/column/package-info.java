/** Typed columns, their narrow encodings, and the batches in which they are read. */
@NullMarked
package furrow.engine.column;

import org.jspecify.annotations.NullMarked;
