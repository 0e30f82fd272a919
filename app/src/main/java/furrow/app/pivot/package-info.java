/** The group and pivot builder, and the queries that it writes. */
@NullMarked
package furrow.app.pivot;

import org.jspecify.annotations.NullMarked;
