/** Tables that stay where they are until rows are needed: on a database server, or in a partitioned store. */
@NullMarked
package furrow.engine.remote;

import org.jspecify.annotations.NullMarked;
