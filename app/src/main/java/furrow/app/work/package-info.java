/** Imports and scripts running in the background, and the way back to the window's thread. */
@NullMarked
package furrow.app.work;

import org.jspecify.annotations.NullMarked;
