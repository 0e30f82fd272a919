package furrow.engine.io.parquet;

import static java.lang.Double.doubleToRawLongBits;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.Validity;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Staged;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.store.Binary;
import furrow.engine.store.Stage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** Reads a Parquet file: by columns if they are all of plain types, and otherwise row by row. */
public final class ParquetSource implements Chunks {
    /** Held, since a logger that nothing refers to forgets its level. The library logs to standard error. */
    private static final Logger LOG = Logger.getLogger("dev.hardwood");

    private static final int CELLS_A_BATCH = 1 << 19;

    private final ParquetFileReader file;
    private final List<SchemaNode> nodes;
    private final List<DataType> plainTypes = new ArrayList<>();
    private final List<RowGroupPredicate> stretches = new ArrayList<>();

    static {
        LOG.setLevel(Level.OFF);
    }

    private ParquetSource(ParquetFileReader file, long bytes, int threads, Fields fields) {
        this.file = file;
        nodes = file.getFileSchema().getRootNode().children();
        for (SchemaNode node : nodes) {
            DataType type = file.getFileSchema().isFlatSchema() && node instanceof SchemaNode.PrimitiveNode leaf
                    ? ParquetTypes.plainType(leaf)
                    : null;
            fields.add(node.name(), type);
            if (type != null) {
                plainTypes.add(type);
            }
        }
        // A row group belongs to the stretch of bytes in which its middle lies.
        int count = Math.clamp(file.getFileMetaData().rowGroups().size(), 1, 2 * threads);
        for (int k = 0; k < count; k++) {
            stretches.add(RowGroupPredicate.byteRange(
                    bytes * k / count, k == count - 1 ? Long.MAX_VALUE : bytes * (k + 1) / count));
        }
    }

    public static Staged read(ImportRequest request, Stage stage) throws IOException {
        int threads = request.job().threads();
        try (HardwoodContext context = HardwoodContext.create(threads);
                ParquetFileReader file = ParquetFileReader.open(new ChannelFile(request), context)) {
            TypedImport typed = new TypedImport(request, stage);
            ParquetSource source = new ParquetSource(file, request.channel().size(), threads, typed.fields());
            Staged staged = typed.read(source, Map.of("format", "Parquet"), request.newProblems());
            long expected = Math.min(source.expectedRows(), request.options().mostRows());
            if (staged.columns().getFirst().rows() != expected) {
                throw new Malformed("it is damaged: it promises " + expected + " rows, but holds "
                        + staged.columns().getFirst().rows());
            }
            return staged;
        }
    }

    @Override
    public int count() {
        return stretches.size();
    }

    @Override
    public long expectedRows() {
        return file.getFileMetaData().rowGroups().stream()
                .mapToLong(RowGroup::numRows)
                .sum();
    }

    @Override
    public void read(int chunk, ChunkWriter out) throws IOException {
        out.column(nodes.size() - 1);
        if (plainTypes.size() == nodes.size()) {
            readColumns(stretches.get(chunk), out);
        } else {
            readRows(stretches.get(chunk), out);
        }
    }

    private void readRows(RowGroupPredicate stretch, ChunkWriter out) throws IOException {
        try (RowReader rows = file.buildRowReader().filter(stretch).build()) {
            while (rows.hasNext()) {
                rows.next();
                for (int k = 0; k < nodes.size(); k++) {
                    JavaValues.set(
                            out.column(k),
                            out.row(),
                            rows.isNull(k) ? null : ParquetTypes.toJava(rows.getValue(k), nodes.get(k)));
                }
                out.advance(1);
            }
        }
    }

    private void readColumns(RowGroupPredicate stretch, ChunkWriter out) throws IOException {
        int batchRows = Math.clamp(CELLS_A_BATCH / nodes.size(), 64, 4 * Batch.ROWS);
        try (ColumnReaders columns = file.buildColumnReaders(ColumnProjection.all())
                .filter(stretch)
                .batchSize(batchRows)
                .build()) {
            while (columns.nextBatch()) {
                for (int done = 0, count; done < columns.getRecordCount(); done += count) {
                    count = Math.min(out.room(), columns.getRecordCount() - done);
                    for (int k = 0; k < nodes.size(); k++) {
                        copy(
                                columns.getColumnReader(k),
                                plainTypes.get(k),
                                done,
                                done + count,
                                out.column(k),
                                out.row() - done);
                    }
                    out.advance(count);
                }
            }
        }
    }

    private static void copy(ColumnReader column, DataType type, int from, int to, ColumnCells cells, int shift) {
        Validity validity = column.getLeafValidity();
        for (int start = from, end; start < to; start = end + 1) {
            int gap = validity.nextNull(start, to);
            end = gap < 0 ? to : gap;
            switch (column.getColumnSchema().type()) {
                case INT32 -> copy(column.getInts(), type, start, end, cells, shift);
                case INT64 -> copy(column.getLongs(), type, start, end, cells, shift);
                case DOUBLE -> copy(column.getDoubles(), start, end, cells, shift);
                case BYTE_ARRAY ->
                    copy(
                            column.getBinaryValues(),
                            column.getBinaryStarts(),
                            column.getBinaryEnds(),
                            start,
                            end,
                            cells,
                            shift);
                case FLOAT ->
                    IntStream.range(start, end).forEach(i -> JavaValues.set(cells, shift + i, column.getFloats()[i]));
                default ->
                    IntStream.range(start, end)
                            .forEach(i -> cells.set(shift + i, type, column.getBooleans()[i] ? 1 : 0));
            }
        }
    }

    private static void copy(int[] values, DataType type, int from, int to, ColumnCells cells, int shift) {
        for (int i = from; i < to; i++) {
            cells.set(shift + i, type, values[i]);
        }
    }

    private static void copy(long[] values, DataType type, int from, int to, ColumnCells cells, int shift) {
        for (int i = from; i < to; i++) {
            cells.set(shift + i, type, values[i]);
        }
    }

    private static void copy(double[] values, int from, int to, ColumnCells cells, int shift) {
        for (int i = from; i < to; i++) {
            cells.set(shift + i, DataType.DOUBLE, doubleToRawLongBits(values[i]));
        }
    }

    private static void copy(byte[] bytes, int[] starts, int[] ends, int from, int to, ColumnCells cells, int shift) {
        for (int i = from; i < to; i++) {
            JavaValues.setBytes(cells, shift + i, bytes, starts[i], ends[i]);
        }
    }

    /** The library would map the file, and a user's file may be cut short under a mapping. */
    private record ChannelFile(ImportRequest request) implements InputFile {
        @Override
        public ByteBuffer readRange(long position, int length) throws IOException {
            if (position < 0 || length < 0 || position + length > length()) {
                throw new IOException("it points past its own end");
            }
            return ByteBuffer.wrap(Binary.read(request.channel(), position, length));
        }

        @Override
        public long length() throws IOException {
            return request.channel().size();
        }

        @Override
        public String name() {
            return String.valueOf(request.file().getFileName());
        }

        @Override
        public void open() {}

        @Override
        public void close() {}
    }
}
