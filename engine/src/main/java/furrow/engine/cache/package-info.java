/** Stages parsed values, writes them as flat columns in one file, and keeps such files in a cache. */
@NullMarked
package furrow.engine.cache;

import org.jspecify.annotations.NullMarked;
