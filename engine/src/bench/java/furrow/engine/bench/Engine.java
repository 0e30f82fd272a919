package furrow.engine.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Furrow or a peer. Its times are in milliseconds. */
interface Engine extends AutoCloseable {
    /** How many of an answer's columns are checked. */
    int CHECKED_COLUMNS = 16;

    /** Reads all of a file, which is then the last answer too. Every engine takes CSV. */
    double load(String table, Path file);

    /** Does only what it takes to ask about a file. */
    default void open(String table, Path file) {
        load(table, file);
    }

    /** Writes the whole answer out. */
    double ask(Step step);

    /** The ways in which it can {@link #ask}, of which the fastest counts. */
    default List<DoubleSupplier> ways(Step step) {
        return List.of(() -> ask(step));
    }

    /**
     * Makes columns of text into enums or factors, which columns of one name share. Each table stays as it was too, with
     * {@code _text} after its name.
     */
    default void encode(List<String> tables, List<String> columns) {}

    void drop(String table);

    /**
     * The last answer's rows, and two sums for each column: of its values, and of their products with the last column,
     * which ties rows together, or for the ordered column, with the row number. A text counts as 16 times its length
     * plus its last digit, and a time as its seconds.
     */
    double[] sums(int ordered);

    @Override
    void close();
}
