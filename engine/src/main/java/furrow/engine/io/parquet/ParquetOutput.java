package furrow.engine.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.Validity;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import furrow.engine.disk.NativeLibraries;
import furrow.engine.error.FurrowException;
import furrow.engine.io.AtomicFile;
import furrow.engine.io.InOrder;
import furrow.engine.io.RowBatches;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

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
        FileSchema columns = partSchema(schema);
        Stitcher file = new Stitcher(out, table, schema);
        int workers = (int) Math.max(1, Runtime.getRuntime().maxMemory() / (8 * GROUP_BYTES));
        InOrder.write(job, Math.max(1, Math.ceilDiv(table.rows(), groupRows)), workers, () -> {
            Stitcher.Part part = new Stitcher.Part();
            return group -> {
                long from = group * groupRows;
                writeGroup(table, from, Math.min(from + groupRows, table.rows()), schema, columns, part, job);
                return () -> file.add(part);
            };
        });
        file.finish();
    }

    /**
     * What the library is told. It writes no INT96, whose pages are those of twelve bytes, and it would refuse the 24:00
     * of another program's times.
     */
    private static FileSchema partSchema(ParquetSchema schema) {
        FileSchema.Builder columns = FileSchema.builder("table");
        boolean own = schema.encoded() == null;
        for (ParquetField field : schema.fields()) {
            String name = own ? field.name() : "column " + field.leaf().columnIndex();
            RepetitionType repetition = field.leaf().repetitionType();
            LogicalType logical = !own && field.logical() instanceof LogicalType.TimeType ? null : field.logical();
            if (field.length() > 0) {
                columns.addColumn(name, PhysicalType.FIXED_LEN_BYTE_ARRAY, repetition, field.length(), logical);
            } else {
                columns.addColumn(name, field.physical(), repetition, logical);
            }
        }
        return columns.build();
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

    private static void writeGroup(
            Table rows, long first, long end, ParquetSchema schema, FileSchema columns, Stitcher.Part part, Job job)
            throws IOException {
        WriterConfig.Builder config =
                WriterConfig.builder().codec(schema.codec()).rowGroupBufferTargetBytes(2 * GROUP_BYTES);
        try (ParquetFileWriter writer = ParquetFileWriter.create(part, columns, config.build())) {
            Batch batch = new Batch();
            int size = RowBatches.size(rows);
            for (long done = first; done < end; done += size) {
                job.monitor().checkCancelled();
                long from = done;
                writer.columnWriter().writeBatch(target -> {
                    for (int k = 0; k < rows.width(); k++) {
                        rows.column(k).read(from, (int) Math.min(size, end - from), batch);
                        put(batch, schema.fields().get(k), target, k);
                    }
                });
            }
        }
    }

    private static void put(Batch batch, ParquetField field, ColumnBatch target, int column) {
        int size = batch.size;
        // A required column takes no mask at all.
        boolean all = !batch.hasMissing || batch.missingCount() == 0;
        Validity nulls = all
                ? Validity.NO_NULLS
                : Validity.of(Arrays.stream(batch.missing).map(bits -> ~bits).toArray());
        TextBuffer texts = field.hasBytes() ? batch.texts() : null;
        batch.fillMissing(0);
        LongStream values = Arrays.stream(batch.values, 0, size);
        switch (field.physical()) {
            case INT32 -> {
                int[] ints = values.mapToInt(
                                field.logical() instanceof LogicalType.IntType
                                        ? value -> (int) value
                                        : Math::toIntExact)
                        .toArray();
                var _ = all ? target.ints(column, ints) : target.ints(column, ints, nulls);
            }
            case INT64 -> {
                long[] longs = Arrays.copyOf(batch.values, size);
                var _ = all ? target.longs(column, longs) : target.longs(column, longs, nulls);
            }
            case FLOAT -> {
                float[] floats = new float[size];
                IntStream.range(0, size).forEach(i -> floats[i] = (float) batch.doubleAt(i));
                var _ = all ? target.floats(column, floats) : target.floats(column, floats, nulls);
            }
            case DOUBLE -> {
                double[] doubles = values.mapToDouble(Double::longBitsToDouble).toArray();
                var _ = all ? target.doubles(column, doubles) : target.doubles(column, doubles, nulls);
            }
            case BOOLEAN -> {
                boolean[] flags = new boolean[size];
                IntStream.range(0, size).forEach(i -> flags[i] = batch.values[i] != 0);
                var _ = all ? target.booleans(column, flags) : target.booleans(column, flags, nulls);
            }
            case BYTE_ARRAY -> {
                byte[][] bytes = arrays(requireNonNull(texts), size);
                var _ = all ? target.bytes(column, bytes) : target.bytes(column, bytes, nulls);
            }
            case FIXED_LEN_BYTE_ARRAY, INT96 -> {
                byte[][] bytes = arrays(requireNonNull(texts), size);
                var _ = all ? target.fixed(column, bytes) : target.fixed(column, bytes, nulls);
            }
        }
    }

    private static byte[][] arrays(TextBuffer texts, int size) {
        byte[][] bytes = new byte[size][];
        Arrays.setAll(bytes, i -> Arrays.copyOfRange(texts.bytes(), texts.start(i), texts.end(i)));
        return bytes;
    }
}
