package furrow.engine.io.csv;

import java.util.BitSet;
import java.util.List;

/**
 * Where a file's table lies and how it is written.
 *
 * @param names as the file gives them, one for each column; empty where it gives none
 * @param firstRow the names, or without a header the first values
 * @param decimalCommas the columns whose first rows show that a comma in them is no part of a list
 * @param comments whether the lines above the table were comments
 * @param headerLine the line of the header, or of the first row, counted from 1
 * @param start the position of the first row
 * @param rowBytes about how long a row is
 */
record Layout(
        Dialect dialect,
        List<String> names,
        List<String> firstRow,
        BitSet decimalCommas,
        boolean header,
        boolean comments,
        long headerLine,
        long start,
        long startLine,
        int rowBytes) {

    Layout startingAt(long position) {
        return new Layout(
                dialect, names, firstRow, decimalCommas, header, comments, headerLine, position, startLine, rowBytes);
    }

    int width() {
        return names.size();
    }
}
