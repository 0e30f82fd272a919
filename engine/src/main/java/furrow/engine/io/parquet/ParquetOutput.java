package furrow.engine.io.parquet;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.disk.NativeLibraries;
import furrow.engine.error.FurrowException;
import furrow.engine.io.AtomicFile;
import furrow.engine.io.InOrder;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Writes a table as Parquet. */
public final class ParquetOutput {
    private static final long GROUP_BYTES = 24 << 20;
    private static final int MOST_GROUP_ROWS = 1 << 18;

    private ParquetOutput() {}

    /** Writes in Furrow's own types. */
    public static void write(Table table, OutputStream out, Job job) throws IOException {
        ParquetSchema schema = ParquetSchema.of(table, job).keyedBy(table.key());
        write(schema.stored(table), schema, out, job);
    }

    /**
     * Writes a file, unless a check fails that runs just before the old content goes.
     *
     * @param stored a column for each field, with the values {@linkplain ParquetSchema#stored as it stores them}
     */
    public static void write(Table stored, ParquetSchema schema, Path file, Job job, Runnable check) {
        NativeLibraries.confine();
        try (Job.Step step = job.step("write parquet")) {
            AtomicFile.write(file, out -> {
                OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
                write(stored, schema, buffered, job);
                buffered.flush();
                check.run();
            });
            step.rows(stored.rows(), stored.rows());
        } catch (IllegalArgumentException e) {
            throw new FurrowException(
                    FurrowException.Category.FILE, "cannot write " + file + " in its types: " + e.getMessage(), e);
        }
    }

    private static void write(Table table, ParquetSchema schema, OutputStream out, Job job) throws IOException {
        write(table, schema, groupRows(table), out, job);
    }

    static void write(Table table, ParquetSchema schema, long groupRows, OutputStream out, Job job) throws IOException {
        GroupWriter file = new GroupWriter(out, schema);
        int workers = (int) Math.max(1, Runtime.getRuntime().maxMemory() / (8 * GROUP_BYTES));
        int mostRows = (int) Math.min(groupRows, table.rows());
        InOrder.write(job, Math.ceilDiv(table.rows(), groupRows), workers, () -> {
            Spool pages = new Spool();
            GroupEncoder encoder =
                    new GroupEncoder(table, schema, new ChunkValues(mostRows, 2 * GROUP_BYTES, job.monitor()), pages);
            return number -> {
                long from = number * groupRows;
                List<List<EncodedChunk>> groups = encoder.encode(from, (int) Math.min(groupRows, table.rows() - from));
                return () -> file.add(groups, pages);
            };
        });
        file.finish();
    }

    /** As many rows as fill a row group, judged by the first ones. */
    private static long groupRows(Table table) {
        Batch batch = new Batch();
        int count = (int) Math.min(table.rows(), 256);
        long bytes = 8L * table.width();
        for (Column column : table.columns()) {
            if (column.type().isText() && count > 0) {
                column.read(0, count, batch);
                bytes += batch.texts().start(count) / count;
            }
        }
        return Math.clamp(GROUP_BYTES / bytes, 1, MOST_GROUP_ROWS);
    }
}
