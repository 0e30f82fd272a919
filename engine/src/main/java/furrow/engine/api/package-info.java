/** The mark of the engine's public face. */
@NullMarked
package furrow.engine.api;

import org.jspecify.annotations.NullMarked;
