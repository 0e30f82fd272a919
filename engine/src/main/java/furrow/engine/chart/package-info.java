/** Reduces all rows of some columns to the few thousand numbers that a chart draws. */
@NullMarked
package furrow.engine.chart;

import org.jspecify.annotations.NullMarked;
