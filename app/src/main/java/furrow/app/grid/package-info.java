/** The table view: virtual on both axes, drawn from pages of cells fetched in the background. */
@NullMarked
package furrow.app.grid;

import org.jspecify.annotations.NullMarked;
