package furrow.engine.io.csv;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
 * @param asides null if no row is to be set aside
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
        int rowBytes,
        Repeats repeats,
        @Nullable Asides asides) {

    Layout startingAt(long position) {
        return with(position, repeats);
    }

    /** The same, where these lines too are no rows. */
    Layout repeating(List<byte[]> lines) {
        Repeats more = repeats;
        for (byte[] line : lines) {
            more = more.with(line);
        }
        return with(start, more);
    }

    private Layout with(long position, Repeats lines) {
        return new Layout(
                dialect,
                names,
                firstRow,
                decimalCommas,
                header,
                comments,
                headerLine,
                position,
                startLine,
                rowBytes,
                lines,
                asides);
    }

    int width() {
        return names.size();
    }
}
