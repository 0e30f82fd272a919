package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import java.util.Arrays;

/** What a cell looks like, as far as that tells of the layout of its file. */
enum Shape {
    EMPTY,
    /** Such as NA, which says nothing about its column. */
    MISSING,
    WORDS,
    NUMBER,
    OTHER_VALUE;

    static Shape of(String cell, CellReader reader) {
        byte[] text = cell.getBytes(UTF_8);
        return of(Arrays.copyOf(text, text.length + Cells.PADDING), 0, text.length, reader);
    }

    static Shape of(byte[] text, int from, int to, CellReader reader) {
        if (from == to) {
            return EMPTY;
        }
        // Read as if forced, so that digits with leading zeros count as a number.
        int readings = reader.read(text, from, to, Readings.NUMBERS | Readings.FORCED);
        if (CellReader.isMissing(readings)) {
            return MISSING;
        }
        if (Readings.has(readings, Readings.NUMBERS)) {
            return NUMBER;
        }
        return reader.read(text, from, to, Readings.DATES | Readings.TIME) == Readings.TEXT ? WORDS : OTHER_VALUE;
    }

    boolean isValue() {
        return this == NUMBER || this == OTHER_VALUE;
    }
}
