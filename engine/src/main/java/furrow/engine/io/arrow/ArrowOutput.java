package furrow.engine.io.arrow;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.RowBatches;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a table as an Arrow file or stream. Every type has its exact counterpart. */
public final class ArrowOutput {
    private ArrowOutput() {}

    public static void write(Table table, OutputStream out, Job job, boolean stream) throws IOException {
        Schema schema = new Schema(IntStream.range(0, table.width())
                .mapToObj(k -> Field.nullable(
                        table.names().get(k), typeOf(table.column(k).type())))
                .toList());
        try (BufferAllocator allocator = new RootAllocator();
                VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
            // The writer is not closed, since that would close the caller's stream. It holds nothing else.
            ArrowWriter writer = stream
                    ? new ArrowStreamWriter(root, null, out)
                    : new ArrowFileWriter(root, null, Channels.newChannel(out));
            writer.start();
            Batch batch = new Batch();
            RowBatches.forEach(job, table, (from, count) -> {
                for (int k = 0; k < table.width(); k++) {
                    table.column(k).read(from, count, batch);
                    fill(root.getVector(k), batch);
                }
                root.setRowCount(count);
                writer.writeBatch();
            });
            writer.end();
        }
    }

    public static ArrowType typeOf(DataType type) {
        TimeUnit unit = TimeUnit.values()[type.unit().ordinal()];
        return switch (type.kind()) {
            case LOGICAL -> ArrowType.Bool.INSTANCE;
            case INTEGER -> new ArrowType.Int(64, true);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(19, type.places(), 128);
            case TEXT -> ArrowType.Utf8.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(unit, type.places() <= 3 ? 32 : 64);
            case INSTANT -> new ArrowType.Timestamp(unit, "UTC");
            case CLOCK -> new ArrowType.Timestamp(unit, null);
            case DURATION -> new ArrowType.Duration(unit);
        };
    }

    private static void fill(FieldVector vector, Batch batch) {
        vector.setInitialCapacity(batch.size);
        vector.allocateNew();
        TextBuffer texts = vector instanceof VarCharVector ? batch.texts() : null;
        for (int i = 0; i < batch.size; i++) {
            if (batch.isMissing(i)) {
                continue;
            }
            if (texts != null) {
                ((VarCharVector) vector).setSafe(i, texts.bytes(), texts.start(i), texts.length(i));
            } else {
                set((BaseFixedWidthVector) vector, i, batch.values[i]);
            }
        }
    }

    private static void set(BaseFixedWidthVector vector, int index, long value) {
        switch (vector.getTypeWidth()) {
            case 0 -> ((BitVector) vector).set(index, (int) value);
            case 4 -> vector.getDataBuffer().setInt(4L * index, Math.toIntExact(value));
            case 8 -> vector.getDataBuffer().setLong(8L * index, value);
            default -> ((DecimalVector) vector).set(index, value);
        }
        vector.setIndexDefined(index);
    }
}
