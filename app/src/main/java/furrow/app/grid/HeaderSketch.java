package furrow.app.grid;

/**
 * The small picture of a column that its header shows.
 *
 * @param bars the counts of a histogram or of the most common values, on any scale
 * @param missingShare the part of the rows that is missing, from 0 to 1
 */
public record HeaderSketch(double[] bars, double missingShare) {}
