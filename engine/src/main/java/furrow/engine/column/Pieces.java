package furrow.engine.column;

import furrow.engine.task.Job;
import org.jspecify.annotations.Nullable;

/** The source of a column that is read only when it is needed: stretches of its rows, and what is known of each. */
public interface Pieces {
    int count();

    long rows(int piece);

    /** How many bytes loading a piece reads. With 0 it costs nothing, and the loaded piece tells its own bounds. */
    long bytes(int piece);

    /** What is known of a piece without loading it. */
    Claim claim(int piece);

    /**
     * The values of a piece, of the column's type, in any kind of column. They may lie in the job's memory. Several
     * pieces are loaded at once, and each only once unless that fails.
     */
    Column load(int piece, Job job);

    /** No text lies before the least or after the greatest, in the order of their bytes. Neither need occur. */
    record TextRange(byte[] least, byte[] greatest) {}

    /**
     * Statistics of a piece.
     *
     * @param bounds of the values other than NaN; the widest if they are not known. Of texts they tell only whether
     *     some may be missing, and by being empty that all are.
     * @param nan whether doubles may also be NaN
     */
    record Claim(Bounds bounds, boolean nan, @Nullable TextRange texts) {
        public static final Claim NONE = new Claim(Bounds.ANY, true, null);
    }
}
