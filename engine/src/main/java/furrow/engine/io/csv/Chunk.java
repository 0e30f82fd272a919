package furrow.engine.io.csv;

import furrow.engine.cache.Piece;
import furrow.engine.io.Problems;
import java.util.List;

/** Consecutive rows of a file, from one position up to another, and what they were parsed into. */
record Chunk(long start, long end, long line, int rows, List<Piece> pieces) {

    /**
     * A chunk that was just parsed.
     *
     * @param readings what each column had left after it
     * @param problems those of its rows and cells, with lines counted from 0
     * @param spoilers the values that turned a column into text, with lines counted from 0
     */
    record Parsed(Chunk chunk, int[] readings, Problems problems, Problems spoilers) {}
}
