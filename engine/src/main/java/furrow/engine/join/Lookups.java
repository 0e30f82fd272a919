package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.group.DistinctGuess;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.task.Job;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how a join finds the row of x for each row of i, if no two rows of x have one key. */
final class Lookups {
    private static final int NEIGHBOURS = 64;

    private Lookups() {}

    /** Null if a key repeats, memory is short, or grouping both sides is better. The current span gets a note. */
    static @Nullable Column ifUnique(Job job, List<Sides> keys) {
        Sides first = keys.getFirst();
        if (haveEqualNeighbours(keys)) {
            return null;
        }
        Column direct = keys.size() == 1 ? DirectLookup.rows(job, first.x(), first.i()) : null;
        Column found = direct != null || !suit(keys) || seemToRepeat(job, keys) ? direct : HashLookup.rows(job, keys);
        if (found != null) {
            job.span().note(direct != null ? "direct array" : "hash table");
        }
        return found;
    }

    /** Among several keys, texts are quicker by their codes than hashed row by row. */
    static boolean suit(List<Sides> keys) {
        return keys.size() == 1 || keys.stream().noneMatch(key -> key.x().type().isText());
    }

    /** The rows of one key often stand together, which a sample would miss. Equal codes are equal texts. */
    private static boolean haveEqualNeighbours(List<Sides> keys) {
        int rows = (int) Math.min(NEIGHBOURS, keys.getFirst().x().rows());
        Batch batch = new Batch(rows);
        BitSet differing = new BitSet();
        for (Sides key : keys) {
            key.x().read(0, rows, batch);
            if (batch.hasMissing || (key.x().type().isText() && batch.pool == null)) {
                return false;
            }
            for (int row = 1; row < rows; row++) {
                if (batch.values[row] != batch.values[row - 1]) {
                    differing.set(row);
                }
            }
        }
        return differing.cardinality() < rows - 1;
    }

    private static boolean seemToRepeat(Job job, List<Sides> keys) {
        long rows = keys.getFirst().x().rows();
        if (rows <= job.tuning().morselRows()) {
            return false;
        }
        Column some = RowNumbers.sample(rows, DistinctGuess.SAMPLE_ROWS);
        return DistinctGuess.of(
                        keys.stream()
                                .map(key -> GatheredColumn.of(key.x(), some))
                                .toList(),
                        rows)
                < (double) rows;
    }
}
