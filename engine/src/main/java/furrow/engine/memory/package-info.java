/** Off-heap memory and file mappings, and who keeps them alive. */
@NullMarked
package furrow.engine.memory;

import org.jspecify.annotations.NullMarked;
