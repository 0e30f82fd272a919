package furrow.app.chart;

/**
 * The rows of one line, or of one colour of bars.
 *
 * @param number its place in the legend, which gives its colour
 * @param column what it shows along y, or empty for the number of rows
 * @param part its part of the split by the series column
 * @param second whether it is read off the second axis
 */
record Series(int number, String name, String column, int part, boolean second, boolean hidden) {}
