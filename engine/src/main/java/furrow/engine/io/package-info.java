/** Opens users' files as tables, through the cache of imported files. */
@NullMarked
package furrow.engine.io;

import org.jspecify.annotations.NullMarked;
