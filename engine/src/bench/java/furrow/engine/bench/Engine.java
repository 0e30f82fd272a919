package furrow.engine.bench;

import java.nio.file.Path;

/** Furrow or a peer. Its times are in milliseconds. */
interface Engine extends AutoCloseable {
    /** How many of an answer's columns are checked. */
    int CHECKED_COLUMNS = 16;

    /** Reads a CSV file, which is then the last answer too. */
    double load(String table, Path file);

    /** Writes the whole answer out. */
    double ask(Step step);

    /**
     * The last answer's rows, and two sums for each column: of its values, and of their products with the last column,
     * which ties rows together, or for the ordered column, with the row number. A text counts as 16 times its length
     * plus its last digit, and a time as its seconds.
     */
    double[] sums(int ordered);

    @Override
    void close();
}
