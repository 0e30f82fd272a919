/** Comparing two versions of a table by key: which rows were added, removed or changed, and in which cells. */
@NullMarked
package furrow.engine.compare;

import org.jspecify.annotations.NullMarked;
