/** Charts of a table's rows, which the engine reduces to pixels. */
@NullMarked
package furrow.app.chart;

import org.jspecify.annotations.NullMarked;
