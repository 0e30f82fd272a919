/** The queries that were run, kept between runs. */
@NullMarked
package furrow.app.history;

import org.jspecify.annotations.NullMarked;
