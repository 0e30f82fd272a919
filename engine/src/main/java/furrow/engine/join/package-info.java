/** Matching the rows of one table to those of another: by equality, by range, or as of a time. */
@NullMarked
package furrow.engine.join;

import org.jspecify.annotations.NullMarked;
