/** Describes one column: how its values are spread, its statistics and its commonest values. */
@NullMarked
package furrow.engine.summary;

import org.jspecify.annotations.NullMarked;
