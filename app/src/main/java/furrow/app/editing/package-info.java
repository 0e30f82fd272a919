/** Typing and pasting into cells, and saving a table to the file that it came from. */
@NullMarked
package furrow.app.editing;

import org.jspecify.annotations.NullMarked;
