/** Arrow IPC files and streams, through the Arrow library. */
@NullMarked
package furrow.engine.io.arrow;

import org.jspecify.annotations.NullMarked;
