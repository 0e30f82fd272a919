/** Gives each row a value from the other rows of its partition: ranks, neighbours, and statistics of a moving frame. */
@NullMarked
package furrow.engine.window;

import org.jspecify.annotations.NullMarked;
