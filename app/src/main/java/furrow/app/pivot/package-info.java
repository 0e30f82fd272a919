/** The pivot builder, the queries that it writes, and the report with totals that is made of their answers. */
@NullMarked
package furrow.app.pivot;

import org.jspecify.annotations.NullMarked;
