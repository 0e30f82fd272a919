/** Calendar arithmetic, and the reading and writing of ISO 8601 text. */
@NullMarked
package furrow.engine.time;

import org.jspecify.annotations.NullMarked;
