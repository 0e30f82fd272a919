package furrow.engine.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.hardwood.InputFile;
import dev.hardwood.OutputFile;
import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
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
    private static final byte[] MARK = "PAR1".getBytes(US_ASCII);

    /** A channel copies heap bytes through a native buffer of their size. */
    private static final int MOST_A_CALL = 1 << 18;

    private final OutputStream out;
    private final List<RowGroup> groups = new ArrayList<>();
    private @Nullable FileMetaData last;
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

    Stitcher(OutputStream out) throws IOException {
        this.out = out;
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
                int size = (int) chunk.metaData().totalCompressedSize();
                for (int done = 0; done < size; done += MOST_A_CALL) {
                    out.write(
                            part.bytes.array(),
                            (int) chunk.chunkStartOffset() + done,
                            Math.min(MOST_A_CALL, size - done));
                }
                chunks.add(moved(chunk, position - chunk.chunkStartOffset()));
                position += size;
            }
            groups.add(new RowGroup(chunks, group.totalByteSize(), group.numRows()));
        }
    }

    /** Writes the footer. At least one part must have been added. */
    void finish(Map<String, String> notes) throws IOException {
        FileMetaData model = requireNonNull(last);
        long rows = groups.stream().mapToLong(RowGroup::numRows).sum();
        ThriftCompactWriter footer = new ThriftCompactWriter();
        FileMetaDataWriter.write(
                footer,
                new FileMetaData(
                        model.version(), model.schema(), rows, groups, notes, model.createdBy(), model.columnOrders()));
        out.write(footer.toByteArray());
        out.write(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .put(MARK)
                .array());
    }

    private static ColumnChunk moved(ColumnChunk chunk, long shift) {
        ColumnMetaData old = chunk.metaData();
        ColumnMetaData moved = new ColumnMetaData(
                old.type(),
                old.encodings(),
                old.pathInSchema(),
                old.codec(),
                old.numValues(),
                old.totalUncompressedSize(),
                old.totalCompressedSize(),
                old.keyValueMetadata(),
                old.dataPageOffset() + shift,
                old.dictionaryPageOffset() == null ? null : old.dictionaryPageOffset() + shift,
                old.statistics(),
                old.geospatialStatistics(),
                null,
                null,
                old.encodingStats(),
                old.sizeStatistics());
        return new ColumnChunk(moved, null, null, null, null, chunk.filePath());
    }
}
