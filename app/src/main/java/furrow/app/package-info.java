/** The entry point, which hands over to the command line or the window. */
@NullMarked
package furrow.app;

import org.jspecify.annotations.NullMarked;
