package furrow.app.grid;

import furrow.app.text.CellFormat;

/**
 * What is known of a column before it is scrolled to.
 *
 * @param width in character cells
 * @param guessed whether its first rows are still in a file, so that width and format wait for the first cells shown
 */
record Heading(String name, Outline.Head head, CellFormat format, int width, boolean guessed) {}
