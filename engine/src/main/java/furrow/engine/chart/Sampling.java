package furrow.engine.chart;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.KeyTable;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.task.Job;

/** Picks rows from all over a column, the same ones every time. */
public final class Sampling {
    /** Rows are taken in short runs, so that a sample touches few pages of a file. */
    private static final int RUN = 16;

    private Sampling() {}

    /** About so many rows, or the column itself if it has not twice as many. */
    public static Column of(Job job, Column column, long wanted) {
        long runs = Math.ceilDiv(wanted, RUN);
        if (column.rows() < 2 * runs * RUN) {
            return column;
        }
        long rows = column.rows();
        double stride = (double) rows / runs;
        // Each run starts anywhere within its share of the rows, or data with a period would be misread.
        Kernel place = Loops.unary(index -> {
            long run = index / RUN;
            long slack = (KeyTable.mix(run) >>> 20) % (long) (stride - RUN + 1);
            return Math.min(rows - 1, (long) (run * stride) + slack + index % RUN);
        });
        try (Job.Step step = job.step("sample")) {
            step.rows(rows, runs * RUN);
            Column picked = DerivedColumn.of(DataType.INTEGER, place, new SequenceColumn(0, runs * RUN));
            return Columns.copy(job, GatheredColumn.of(column, picked));
        }
    }
}
