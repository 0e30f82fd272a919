/** Turns parts of a plan into SQL that means the same, missing values included. */
@NullMarked
package furrow.engine.pushdown;

import org.jspecify.annotations.NullMarked;
