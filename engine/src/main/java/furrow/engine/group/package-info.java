/** Finding which rows belong together, and accumulating values for each group. */
@NullMarked
package furrow.engine.group;

import org.jspecify.annotations.NullMarked;
