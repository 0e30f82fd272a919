package furrow.engine.group;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import java.util.List;

/** Groups keys that are already in order, as those of sorted files are. A group ends where the key changes. */
final class RisingGrouping {
    private static final Kernel.Test DIFFER = (in, out) -> {
        out.masks().equal(in[0].values, in[1].values, out.words(), out.values);
        for (int word = 0; word < out.words(); word++) {
            out.values[word] = ~out.values[word];
        }
    };

    private RisingGrouping() {}

    /** For at least two rows. */
    static Groups of(Job job, Column keys) {
        long rows = keys.rows();
        RowSet ends = new RowSet(
                job,
                DerivedColumn.of(
                        DataType.LOGICAL,
                        DIFFER,
                        GatheredColumn.slice(keys, 0, rows - 1),
                        GatheredColumn.slice(keys, 1, rows - 1)));
        Column starts = Columns.copy(
                job,
                Columns.stack(
                        job,
                        List.of(
                                ArrayColumn.of(DataType.INTEGER, 0),
                                RelabelledColumn.plus(ends.rowNumbers(), 1),
                                ArrayColumn.of(DataType.INTEGER, rows))));
        Runs runs = new Runs(new SequenceColumn(0, rows), starts);
        return Groups.ofNeighbours(job, runs, runs.firstPositions());
    }
}
