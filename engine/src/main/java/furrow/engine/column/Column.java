package furrow.engine.column;

import furrow.engine.api.Api;
import furrow.engine.memory.Region;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of values. Any number of threads may read it at once, each with its own batch, as long as a
 * lease holds its regions. After that, reading throws {@link IllegalStateException}.
 */
@Api
public interface Column {
    /** What {@link #pieceEnd} gives for a column that does not come in pieces. */
    long NO_PIECES = Long.MAX_VALUE;

    DataType type();

    long rows();

    /** Fills the batch with {@code count} rows, at most its capacity. */
    void read(long from, int count, Batch out);

    /** Replaces each row number in the batch by that row's value. A missing row number gives a missing value. */
    void gather(Batch rows);

    /** Names the memory that the column needs. */
    void regions(Consumer<Region> visitor);

    /** The texts that the codes refer to; null for other types, and for text that is computed batch by batch. */
    default @Nullable TextPool pool() {
        return null;
    }

    /** Limits that the values of these rows stay within, if they are known without reading the rows. */
    default @Nullable Bounds bounds(long from, long to) {
        return null;
    }

    /** Like {@link #bounds}, with NaN taken for missing. A file's statistics leave it out, and so tell only these. */
    default @Nullable Bounds boundsOfNumbers(long from, long to) {
        return bounds(from, to);
    }

    /** Where the piece ends that a row is in. Pieces have their own bounds, and are loaded one by one. */
    default long pieceEnd(long row) {
        return NO_PIECES;
    }

    default @Nullable Bounds bounds() {
        return bounds(0, rows());
    }

    /** About how many bytes of files these rows would still have to be read from. Counting stops at {@code enough}. */
    default long unreadBytes(long from, long to, long enough) {
        return 0;
    }

    /** Whether reading these rows would go to a file. */
    default boolean isUnread(long from, long to) {
        return unreadBytes(from, to, 1) > 0;
    }
}
