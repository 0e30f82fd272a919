package furrow.engine.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.Validity;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.InOrder;
import furrow.engine.io.RowBatches;
import furrow.engine.io.SortedBy;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes a table as Parquet. It has no seconds, so those become finer, and no durations, which become decimals. */
public final class ParquetOutput {
    private static final long GROUP_BYTES = 24 << 20;
    private static final int MOST_GROUP_ROWS = 1 << 18;
    private static final int WIDE_DECIMAL_BYTES = 9;
    private static final long EIGHTEEN_NINES = 999_999_999_999_999_999L;

    private ParquetOutput() {}

    /** How a column is stored, and by what its values are multiplied for that. */
    private record Storage(PhysicalType physical, @Nullable LogicalType logical, long factor) {}

    public static void write(Table table, OutputStream out, Job job) throws IOException {
        List<Storage> storage =
                table.columns().stream().map(column -> storage(job, column)).toList();
        FileSchema.Builder schema = FileSchema.builder("table");
        for (int k = 0; k < table.width(); k++) {
            Storage own = storage.get(k);
            if (own.physical == PhysicalType.FIXED_LEN_BYTE_ARRAY) {
                schema.addColumn(
                        table.names().get(k), own.physical, RepetitionType.OPTIONAL, WIDE_DECIMAL_BYTES, own.logical);
            } else {
                schema.addColumn(table.names().get(k), own.physical, RepetitionType.OPTIONAL, own.logical);
            }
        }
        FileSchema columns = schema.build();
        long groupRows = groupRows(table);
        Stitcher file = new Stitcher(out);
        int workers = (int) Math.max(1, Runtime.getRuntime().maxMemory() / (8 * GROUP_BYTES));
        InOrder.write(job, Math.max(1, Math.ceilDiv(table.rows(), groupRows)), workers, () -> {
            Stitcher.Part part = new Stitcher.Part();
            return group -> {
                long from = group * groupRows;
                writeGroup(table, from, Math.min(from + groupRows, table.rows()), storage, columns, part, job);
                return () -> file.add(part);
            };
        });
        file.finish(table.key().isEmpty() ? Map.of() : Map.of(SortedBy.NOTE, SortedBy.noteOf(table.key())));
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
            Table rows, long first, long end, List<Storage> storage, FileSchema schema, Stitcher.Part part, Job job)
            throws IOException {
        WriterConfig.Builder config =
                WriterConfig.builder().codec(CompressionCodec.SNAPPY).rowGroupBufferTargetBytes(2 * GROUP_BYTES);
        try (ParquetFileWriter writer = ParquetFileWriter.create(part, schema, config.build())) {
            Batch batch = new Batch();
            int size = RowBatches.size(rows);
            for (long done = first; done < end; done += size) {
                job.monitor().checkCancelled();
                long from = done;
                writer.columnWriter().writeBatch(target -> {
                    for (int k = 0; k < rows.width(); k++) {
                        rows.column(k).read(from, (int) Math.min(size, end - from), batch);
                        put(batch, storage.get(k), target, k);
                    }
                });
            }
        }
    }

    private static Storage storage(Job job, Column column) {
        DataType type = column.type();
        Unit unit = type.unit().finer(type.is(DataType.Kind.TIME) ? Unit.MICROSECONDS : Unit.MILLISECONDS);
        LogicalType.TimeUnit tick = LogicalType.TimeUnit.values()[unit.ordinal() - 1];
        long factor = unit.perSecond() / type.unit().perSecond();
        return switch (type.kind()) {
            case LOGICAL -> new Storage(PhysicalType.BOOLEAN, null, 1);
            case INTEGER -> new Storage(PhysicalType.INT64, null, 1);
            case DOUBLE -> new Storage(PhysicalType.DOUBLE, null, 1);
            case TEXT -> new Storage(PhysicalType.BYTE_ARRAY, LogicalType.string(), 1);
            case DATE -> new Storage(PhysicalType.INT32, LogicalType.date(), 1);
            case TIME -> new Storage(PhysicalType.INT64, LogicalType.time(false, tick), factor);
            case INSTANT, CLOCK ->
                new Storage(PhysicalType.INT64, LogicalType.timestamp(type.is(DataType.Kind.INSTANT), tick), factor);
            case DURATION, DECIMAL -> {
                Bounds bounds = Columns.exactBounds(job, column);
                boolean wide = bounds.min() < -EIGHTEEN_NINES || bounds.max() > EIGHTEEN_NINES;
                yield new Storage(
                        wide ? PhysicalType.FIXED_LEN_BYTE_ARRAY : PhysicalType.INT64,
                        LogicalType.decimal(wide ? 19 : 18, type.places()),
                        1);
            }
        };
    }

    private static void put(Batch batch, Storage storage, ColumnBatch target, int column) {
        int size = batch.size;
        Validity nulls = batch.hasMissing
                ? Validity.of(Arrays.stream(batch.missing).map(bits -> ~bits).toArray())
                : Validity.NO_NULLS;
        TextBuffer texts = storage.physical == PhysicalType.BYTE_ARRAY ? batch.texts() : null;
        batch.fillMissing(0);
        LongStream values = Arrays.stream(batch.values, 0, size);
        switch (storage.physical) {
            case INT32 -> target.ints(column, values.mapToInt(Math::toIntExact).toArray(), nulls);
            case INT64 ->
                target.longs(
                        column,
                        storage.factor == 1
                                ? Arrays.copyOf(batch.values, size)
                                : values.map(value -> Math.multiplyExact(value, storage.factor))
                                        .toArray(),
                        nulls);
            case DOUBLE ->
                target.doubles(
                        column, values.mapToDouble(Double::longBitsToDouble).toArray(), nulls);
            case FIXED_LEN_BYTE_ARRAY ->
                target.fixed(
                        column,
                        values.mapToObj(value -> ByteBuffer.allocate(WIDE_DECIMAL_BYTES)
                                        .put((byte) (value >> 63))
                                        .putLong(value)
                                        .array())
                                .toArray(byte[][]::new),
                        nulls);
            case BYTE_ARRAY -> {
                byte[][] bytes = new byte[size][];
                Arrays.setAll(
                        bytes, i -> Arrays.copyOfRange(requireNonNull(texts).bytes(), texts.start(i), texts.end(i)));
                target.bytes(column, bytes, nulls);
            }
            default -> {
                boolean[] flags = new boolean[size];
                IntStream.range(0, size).forEach(i -> flags[i] = batch.values[i] != 0);
                target.booleans(column, flags, nulls);
            }
        }
    }
}
