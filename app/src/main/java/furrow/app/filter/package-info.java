/** Turns what is typed or ticked under a column's header into a condition of the query language. */
@NullMarked
package furrow.app.filter;

import org.jspecify.annotations.NullMarked;
