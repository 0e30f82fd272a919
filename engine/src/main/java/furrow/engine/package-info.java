/** The engine as a library. Start at {@link furrow.engine.Session}. */
@NullMarked
package furrow.engine;

import org.jspecify.annotations.NullMarked;
