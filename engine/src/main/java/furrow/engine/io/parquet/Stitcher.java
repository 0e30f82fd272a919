package furrow.engine.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.hardwood.InputFile;
import dev.hardwood.OutputFile;
import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import furrow.engine.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins small Parquet files of one schema into one. The library writes a file on one thread, so each worker writes its
 * own, in memory. Their pages are kept as they are; page indexes, which hold positions, are dropped.
 */
final class Stitcher {
    static final byte[] MARK = "PAR1".getBytes(US_ASCII);

    /** What stands before the library's name where a file names its writer. */
    static final String MAKER = "furrow-";

    /** A channel copies heap bytes through a native buffer of their size. */
    private static final int MOST_A_CALL = 1 << 18;

    private final OutputStream out;
    private final Table table;
    private final ParquetSchema schema;
    private final List<RowGroup> groups = new ArrayList<>();
    private @Nullable FileMetaData last;
    private long rows;
    private long position = MARK.length;

    /** A file in memory, which can be written again. */
    static final class Part implements OutputFile {
        private ByteBuffer bytes = ByteBuffer.allocate(1 << 16);

        @Override
        public void create() {
            bytes.clear();
        }

        @Override
        public void write(ByteBuffer more) {
            if (more.remaining() > bytes.remaining()) {
                int size = Math.toIntExact((bytes.position() + (long) more.remaining()) * 3 / 2);
                bytes = ByteBuffer.allocate(size).put(bytes.flip());
            }
            bytes.put(more);
        }

        @Override
        public long position() {
            return bytes.position();
        }

        @Override
        public void close() {}

        @Override
        public void discard() {}
    }

    Stitcher(OutputStream out, Table table, ParquetSchema schema) throws IOException {
        this.out = out;
        this.table = table;
        this.schema = schema;
        out.write(MARK);
    }

    void add(Part part) throws IOException {
        try (ParquetFileReader file =
                ParquetFileReader.open(InputFile.of(part.bytes.slice(0, part.bytes.position())))) {
            last = file.getFileMetaData();
        }
        for (RowGroup group : last.rowGroups()) {
            List<ColumnChunk> chunks = new ArrayList<>();
            for (ColumnChunk chunk : group.columns()) {
                int column = chunks.size();
                ParquetField field = schema.fields().get(column);
                if (field.categories() != null
                        && field.categories().needsDictionary()
                        && chunk.metaData().dictionaryPageOffset() == null) {
                    DictionaryChunk coded =
                            new DictionaryChunk(field, table.column(column), rows, (int) group.numRows());
                    chunks.add(coded.at(position, chunk.metaData().statistics()));
                    byte[] pages = coded.bytes();
                    write(pages, 0, pages.length);
                } else {
                    chunks.add(moved(chunk, column, position - chunk.chunkStartOffset()));
                    write(part.bytes.array(), (int) chunk.chunkStartOffset(), (int)
                            chunk.metaData().totalCompressedSize());
                }
            }
            groups.add(new RowGroup(chunks, group.totalByteSize(), group.numRows()));
            rows += group.numRows();
        }
    }

    private void write(byte[] bytes, int from, int size) throws IOException {
        for (int done = 0; done < size; done += MOST_A_CALL) {
            out.write(bytes, from + done, Math.min(MOST_A_CALL, size - done));
        }
        position += size;
    }

    /** Writes the footer. At least one part must have been added. */
    void finish() throws IOException {
        FileMetaData model = requireNonNull(last);
        Map<String, String> placeForNotes = schema.notes().isEmpty() ? Map.of() : Map.of("", "");
        ThriftCompactWriter writer = new ThriftCompactWriter();
        FileMetaDataWriter.write(
                writer,
                new FileMetaData(
                        model.version(),
                        model.schema(),
                        rows,
                        groups,
                        placeForNotes,
                        MAKER + model.createdBy(),
                        model.columnOrders()));
        byte[] footer = writer.toByteArray();
        if (!placeForNotes.isEmpty()) {
            footer = Thrift.replace(
                    footer, Thrift.NOTES, Thrift.list(schema.notes().values()));
        }
        if (schema.encoded() != null) {
            footer = Thrift.replace(footer, Thrift.SCHEMA, schema.encoded());
        }
        out.write(footer);
        out.write(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.length)
                .put(MARK)
                .array());
    }

    private ColumnChunk moved(ColumnChunk chunk, int column, long shift) {
        ColumnMetaData old = chunk.metaData();
        ParquetField field = schema.fields().get(column);
        boolean ordered = field.physical() == old.type() && !schema.unknown().get(column);
        ColumnMetaData moved = new ColumnMetaData(
                field.physical(),
                old.encodings(),
                FieldPath.of(field.name()),
                old.codec(),
                old.numValues(),
                old.totalUncompressedSize(),
                old.totalCompressedSize(),
                old.keyValueMetadata(),
                old.dataPageOffset() + shift,
                old.dictionaryPageOffset() == null ? null : old.dictionaryPageOffset() + shift,
                ordered ? old.statistics() : null,
                old.geospatialStatistics(),
                null,
                null,
                old.encodingStats(),
                old.sizeStatistics());
        return new ColumnChunk(moved, null, null, null, null, chunk.filePath());
    }
}
