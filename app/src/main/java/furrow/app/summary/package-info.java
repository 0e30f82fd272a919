/** Column summaries: the small histograms in the headers, the panel beside the grid, and the cache behind both. */
@NullMarked
package furrow.app.summary;

import org.jspecify.annotations.NullMarked;
