/** Running one piece of work on many threads, with progress and cancellation. */
@NullMarked
package furrow.engine.task;

import org.jspecify.annotations.NullMarked;
