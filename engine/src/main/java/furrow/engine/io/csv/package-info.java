/** Reads and writes delimited text. */
@NullMarked
package furrow.engine.io.csv;

import org.jspecify.annotations.NullMarked;
