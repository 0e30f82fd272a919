package furrow.engine.io;

import furrow.engine.column.Batch;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;

/** Takes a writer through a table's rows in order, with progress and cancellation. */
public final class RowBatches {
    private static final int CELLS = 1 << 19;

    private RowBatches() {}

    /** Writes some rows, at most a batch. */
    @FunctionalInterface
    public interface Action {
        void write(long from, int count) throws IOException;
    }

    /** How many rows to take at a time. */
    public static int size(Table table) {
        return Math.clamp(CELLS / table.width(), 1, Batch.ROWS);
    }

    public static void forEach(Job job, Table table, Action action) throws IOException {
        int size = size(table);
        for (long from = 0; from < table.rows(); from += size) {
            job.monitor().checkCancelled();
            job.monitor().progress((double) from / table.rows());
            action.write(from, (int) Math.min(size, table.rows() - from));
        }
    }
}
