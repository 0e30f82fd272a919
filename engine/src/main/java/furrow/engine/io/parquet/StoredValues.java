package furrow.engine.io.parquet;

import dev.hardwood.HardwoodContext;
import dev.hardwood.Validity;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.disk.NativeLibraries;
import furrow.engine.io.FileErrors;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a column of a Parquet file just as it is stored, whatever it means: numbers, or bytes in the place of texts. */
public final class StoredValues {
    private static final int BATCH_ROWS = 1 << 15;

    private StoredValues() {}

    public static Column read(Path file, ParquetField field, Job job) {
        return job.scoped(() -> Columns.stack(job, parts(file, field, job)), Column::regions);
    }

    private static List<Column> parts(Path file, ParquetField field, Job job) {
        DataType type = field.hasBytes()
                ? DataType.TEXT
                : field.physical() == PhysicalType.FLOAT || field.physical() == PhysicalType.DOUBLE
                        ? DataType.DOUBLE
                        : DataType.INTEGER;
        List<Column> parts =
                new ArrayList<>(List.of(ConstantColumn.missing(type).repeated(0)));
        NativeLibraries.confine();
        try (FileChannel channel = FileChannel.open(file);
                HardwoodContext context = HardwoodContext.create(job.threads());
                ParquetFileReader reader = ParquetFileReader.open(new ChannelFile(channel, file), context);
                ColumnReader column = reader.buildColumnReader(field.leaf().columnIndex())
                        .batchSize(BATCH_ROWS)
                        .build()) {
            while (column.nextBatch()) {
                Column rows = new SequenceColumn(0, column.getRecordCount());
                Kernel copying = (in, out) -> {
                    // The library makes its arrays when they are first asked for.
                    synchronized (column) {
                        copy(column, (int) in[0].values[0], out);
                    }
                };
                parts.add(Columns.copy(job, DerivedColumn.of(type, copying, rows)));
            }
            return parts;
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }

    private static void copy(ColumnReader column, int from, Batch out) {
        Validity validity = column.getLeafValidity();
        TextBuffer bytes = out.newTexts();
        for (int i = 0, row = from; i < out.size; i++, row++) {
            if (validity.isNull(row)) {
                out.setMissing(i);
            } else {
                switch (column.getColumnSchema().type()) {
                    case BOOLEAN -> out.values[i] = column.getBooleans()[row] ? 1 : 0;
                    case INT32 -> out.values[i] = column.getInts()[row];
                    case INT64 -> out.values[i] = column.getLongs()[row];
                    case FLOAT -> out.setDouble(i, column.getFloats()[row]);
                    case DOUBLE -> out.setDouble(i, column.getDoubles()[row]);
                    default ->
                        bytes.append(
                                column.getBinaryValues(), column.getBinaryStarts()[row], column.getBinaryEnds()[row]);
                }
            }
            bytes.endEntry();
        }
    }
}
