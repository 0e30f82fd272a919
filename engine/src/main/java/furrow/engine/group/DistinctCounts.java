package furrow.engine.group;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Cursor;
import furrow.engine.sort.Key;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the different values in each of many small groups, which is quicker than grouping all rows once more. */
public final class DistinctCounts {
    private static final int SMALL = 16;
    private static final int LARGEST = 1 << 12;

    private DistinctCounts() {}

    /** A count for each group, in which missing is a value; null if the groups do not suit. */
    public static @Nullable Column of(Job job, Groups groups, Column values) {
        if (groups.count() < job.tuning().morselRows() || groups.rows() > SMALL * groups.count()) {
            return null;
        }
        Runs runs = groups.runs(job);
        long largest = Columns.exactBounds(job, runs.sizes()).max();
        List<Key> keys = largest > LARGEST ? List.of() : Grouping.encode(job, values);
        if (keys.size() != 1) {
            return null;
        }
        Column codes = runs.arrange(keys.getFirst().codes());
        ColumnWriter counts =
                new ColumnWriter(job, DataType.INTEGER, groups.count(), new Bounds(0, largest, false), null);
        runs.forEachSlice(job, (firstGroup, starts) -> {
            Cursor in = new Cursor(job, codes, starts[0], starts[starts.length - 1]);
            ColumnWriter.Appender out = counts.appender(firstGroup);
            long[] seen = new long[(int) largest];
            for (int group = 0; group < starts.length - 1; group++) {
                out.add(count(in, (int) (starts[group + 1] - starts[group]), seen));
            }
            out.flush();
        });
        return counts.finish();
    }

    private static int count(Cursor in, int size, long[] seen) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            long value = in.next();
            boolean repeated = false;
            for (int earlier = size <= SMALL ? 0 : row; earlier < row; earlier++) {
                repeated |= seen[earlier] == value;
            }
            seen[row] = value;
            count += repeated ? 0 : 1;
        }
        if (size > SMALL) {
            Arrays.sort(seen, 0, size);
            for (int row = 1; row < size; row++) {
                count -= seen[row] == seen[row - 1] ? 1 : 0;
            }
        }
        return count;
    }
}
