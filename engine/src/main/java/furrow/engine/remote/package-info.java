/** Tables that stay on a database server until their rows are needed. */
@NullMarked
package furrow.engine.remote;

import org.jspecify.annotations.NullMarked;
