package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Batches;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Job;
import java.util.Locale;
import java.util.function.Supplier;

/** Cuts rows into morsels for the workers, and morsels into batches. */
public final class Morsels {
    private Morsels() {}

    /** Handles the rows from {@code from} on that are in a batch. */
    @FunctionalInterface
    public interface BatchAction {
        void accept(long from, Batch batch);
    }

    /** Handles the rows {@code from} up to {@code to}, with a batch that belongs to the thread. */
    @FunctionalInterface
    public interface MorselAction {
        void accept(int morsel, long from, long to, Batch scratch);
    }

    public static int count(Job job, long rows) {
        long count = Math.ceilDiv(rows, job.tuning().morselRows());
        if (count > 1 << 24) {
            throw FurrowException.limit(String.format(Locale.ROOT, "%,d rows are too many to read one by one", rows));
        }
        return (int) count;
    }

    public static void forEach(Job job, long rows, MorselAction action) {
        long size = job.tuning().morselRows();
        job.spread(
                count(job, rows),
                () -> morsel -> Batches.lend(
                        rows,
                        scratch -> action.accept(morsel, morsel * size, Math.min(rows, (morsel + 1) * size), scratch)));
    }

    /** Reads a whole column in parallel. */
    public static void scan(Job job, Column column, BatchAction action) {
        forEach(job, column.rows(), (_, from, to, batch) -> scan(job, column, from, to, batch, action));
    }

    /** Like {@link #scan(Job, Column, BatchAction)}, but each thread makes its own action. */
    public static void scanWith(Job job, Column column, Supplier<BatchAction> newAction) {
        long size = job.tuning().morselRows();
        long rows = column.rows();
        job.spread(count(job, rows), () -> {
            BatchAction action = newAction.get();
            return morsel -> scan(job, column, morsel * size, Math.min(rows, (morsel + 1) * size), action);
        });
    }

    /** Reads a whole column in order, on this thread. */
    public static void scanInOrder(Job job, Column column, BatchAction action) {
        job.forEach(1, _ -> scan(job, column, 0, column.rows(), action));
    }

    /** Reads some rows in order, on this thread. */
    public static void scan(Job job, Column column, long from, long to, BatchAction action) {
        Batches.lend(to - from, batch -> scan(job, column, from, to, batch, action));
    }

    /** Like {@link #scan(Job, Column, long, long, BatchAction)}, into a given batch. */
    public static void scan(Job job, Column column, long from, long to, Batch batch, BatchAction action) {
        for (long at = from; at < to; at += Batch.ROWS) {
            job.monitor().checkCancelled();
            column.read(at, (int) Math.min(Batch.ROWS, to - at), batch);
            action.accept(at, batch);
        }
    }
}
