/** Writes a table as lines of text, in parallel. CSV and JSON differ only in their style. */
@NullMarked
package furrow.engine.io.lines;

import org.jspecify.annotations.NullMarked;
