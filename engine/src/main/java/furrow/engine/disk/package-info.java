/** Temporary files, and how they are removed even after a kill. */
@NullMarked
package furrow.engine.disk;

import org.jspecify.annotations.NullMarked;
