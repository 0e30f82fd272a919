/** Stages parsed values, writes them as flat columns in one file, and keeps such files in a cache. */
@NullMarked
package furrow.engine.store;

import org.jspecify.annotations.NullMarked;
