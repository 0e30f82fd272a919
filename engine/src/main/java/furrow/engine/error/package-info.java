/** The one exception type that carries a message meant for the user. */
@NullMarked
package furrow.engine.error;

import org.jspecify.annotations.NullMarked;
