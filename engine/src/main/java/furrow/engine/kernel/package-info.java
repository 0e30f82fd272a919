/** Computing on columns batch by batch and in parallel: derived columns, filters and copies. */
@NullMarked
package furrow.engine.kernel;

import org.jspecify.annotations.NullMarked;
