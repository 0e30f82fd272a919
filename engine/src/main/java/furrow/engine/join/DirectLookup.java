package furrow.engine.join;

import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextPool;
import furrow.engine.group.Grouping;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Pools;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commonest join, on one key that is unique in x, by an array from key to row: no hashing and no grouping. */
final class DirectLookup {
    private DirectLookup() {}

    /** The row of x for each row of i, computed as it is read; null if the keys do not suit. */
    static @Nullable Column rows(Job job, Column x, Column i) {
        Bounds bounds = Columns.bounds(job, x);
        if (bounds.missing()
                || bounds.isEmpty()
                || x.type().isDouble()
                || job.tuning().directSlots() == 0) {
            return null;
        }
        if (x.type().isText()) {
            return throughDictionary(job, x, Pools.compact(job, i));
        }
        long span = bounds.max() - bounds.min();
        if (span < x.rows() - 1) {
            return null;
        }
        if (span >= Math.min(RowNumbers.LIMIT, 4 * x.rows() + Blocks.ROWS)) {
            return throughRanks(job, x, i);
        }
        Column slots = RelabelledColumn.plus(x, -bounds.min());
        Column rowOfSlot = RowNumbers.positionsOfDistinct(job, slots, span + 1);
        // Two rows with one key leave one slot fewer filled.
        if (new RowSet(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, true), rowOfSlot)).count()
                < x.rows()) {
            return null;
        }
        return new GatheredColumn(
                rowOfSlot, RowNumbers.missingOutside(RelabelledColumn.plus(i, -bounds.min()), span + 1));
    }

    /** For keys that lie far apart, the array has a slot only for each key that there is. */
    private static @Nullable Column throughRanks(Job job, Column x, Column i) {
        KeyBits keys = KeyBits.of(job, x, i.rows());
        if (keys == null || keys.size() < x.rows()) {
            return null;
        }
        Kernel ranks = keys.ranks();
        Column rowOfRank = RowNumbers.positionsOfDistinct(job, DerivedColumn.of(DataType.INTEGER, ranks, x), x.rows());
        return new GatheredColumn(rowOfRank, DerivedColumn.of(DataType.INTEGER, ranks, i));
    }

    /** Looks each of the few different texts of i up once. */
    private static @Nullable Column throughDictionary(Job job, Column x, Column i) {
        TextPool pool = i.pool();
        if (pool == null
                || pool.size() + x.rows() > i.rows() / 2
                || Grouping.of(job, List.of(x)).count() < x.rows()) {
            return null;
        }
        Condition entries = new Condition(x, Condition.Operator.EQUAL, pool.entries());
        Column rowOfCode = new Join(List.of(entries), null, Join.Matches.FIRST, true, true, null)
                .run(job)
                .xRows();
        return new GatheredColumn(rowOfCode, RelabelledColumn.plus(i, 0));
    }
}
