package furrow.engine.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.OutputFile;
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
import furrow.engine.io.RowBatches;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes a table as Parquet. It has no seconds, so those become finer, and no durations, which become decimals. */
public final class ParquetOutput {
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
        WriterConfig config = WriterConfig.builder()
                .codec(CompressionCodec.SNAPPY)
                .rowGroupBufferTargetBytes(48 << 20)
                .build();
        try (ParquetFileWriter writer = ParquetFileWriter.create(new StreamFile(out), schema.build(), config)) {
            Batch batch = new Batch();
            RowBatches.forEach(
                    job,
                    table,
                    (from, count) -> writer.columnWriter().writeBatch(target -> {
                        for (int k = 0; k < table.width(); k++) {
                            table.column(k).read(from, count, batch);
                            put(batch, storage.get(k), target, k);
                        }
                    }));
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
        boolean[] nulls = new boolean[size];
        for (int i = 0; batch.hasMissing && i < size; i++) {
            nulls[i] = batch.isMissing(i);
        }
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

    /** The caller owns the stream, and throws the file away on failure. */
    private static final class StreamFile implements OutputFile {
        private final WritableByteChannel channel;
        private long position;

        StreamFile(OutputStream out) {
            channel = Channels.newChannel(out);
        }

        @Override
        public void write(ByteBuffer bytes) throws IOException {
            while (bytes.hasRemaining()) {
                position += channel.write(bytes);
            }
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void create() {}

        @Override
        public void close() {}

        @Override
        public void discard() {}
    }
}
