package furrow.engine.io.csv;

import java.util.List;

/**
 * Where a file's table lies and how it is written.
 *
 * @param names as the file gives them, one for each column; empty where it gives none
 * @param comments whether the lines above the table were comments
 * @param headerLine the line of the header, or of the first row, counted from 1
 * @param start the position of the first row
 * @param rowBytes about how long a row is
 */
record Layout(
        Dialect dialect,
        List<String> names,
        boolean header,
        boolean comments,
        long headerLine,
        long start,
        long startLine,
        int rowBytes) {

    Layout startingAt(long position) {
        return new Layout(dialect, names, header, comments, headerLine, position, startLine, rowBytes);
    }

    int width() {
        return names.size();
    }
}
