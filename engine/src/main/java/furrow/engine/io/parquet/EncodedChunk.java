package furrow.engine.io.parquet;

import dev.hardwood.internal.compression.Compressor;
import dev.hardwood.internal.compression.CompressorFactory;
import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.PageEncodingStats;
import dev.hardwood.metadata.PageType;
import dev.hardwood.metadata.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The compressed pages of one column in one row group, which wait for their place in the file. */
final class EncodedChunk {
    private final ParquetField field;
    private final CompressionCodec codec;
    private final Compressor compressor;
    private final @Nullable Statistics statistics;
    private final List<byte[]> parts = new ArrayList<>();
    private int rows;
    private int dataPages;
    private long length;
    private long unpackedLength;
    private long dictionaryLength;

    EncodedChunk(ParquetField field, CompressionCodec codec, @Nullable Statistics statistics) {
        this.field = field;
        this.codec = codec;
        this.statistics = statistics;
        compressor = new CompressorFactory().getCompressor(codec);
    }

    /** It must come first, and all pages after it hold codes. */
    void addDictionary(PageBuffer page, int entries) {
        add(page, entries, true);
        dictionaryLength = length;
    }

    void addData(PageBuffer page, int pageRows) {
        add(page, pageRows, false);
        rows += pageRows;
        dataPages++;
    }

    private void add(PageBuffer page, int count, boolean dictionary) {
        byte[] body = compressor.compress(page.bytes(), 0, page.length());
        CRC32 checksum = new CRC32();
        checksum.update(body);
        int crc = (int) checksum.getValue();
        ThriftCompactWriter writer = new ThriftCompactWriter();
        if (dictionary) {
            PageHeaderWriter.writeDictionaryPageV1(writer, count, page.length(), body.length, crc, Encoding.PLAIN);
        } else {
            PageHeaderWriter.writeDataPageV1(writer, count, page.length(), body.length, crc, encoding());
        }
        byte[] header = writer.toByteArray();
        parts.add(header);
        parts.add(body);
        length += header.length + body.length;
        unpackedLength += header.length + page.length();
    }

    private Encoding encoding() {
        return dictionaryLength > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    }

    List<byte[]> parts() {
        return parts;
    }

    int rows() {
        return rows;
    }

    long unpackedLength() {
        return unpackedLength;
    }

    /** Its entry in the footer, given where it starts. */
    ColumnChunk entryAt(long position) {
        boolean coded = dictionaryLength > 0;
        PageEncodingStats data = new PageEncodingStats(PageType.DATA_PAGE, encoding(), dataPages);
        ColumnMetaData entry = new ColumnMetaData(
                field.physical(),
                coded ? List.of(Encoding.PLAIN, Encoding.RLE, encoding()) : List.of(Encoding.PLAIN, Encoding.RLE),
                FieldPath.of(field.name()),
                codec,
                rows,
                unpackedLength,
                length,
                Map.of(),
                position + dictionaryLength,
                coded ? position : null,
                statistics,
                null,
                null,
                null,
                coded
                        ? List.of(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1), data)
                        : List.of(data),
                null);
        return new ColumnChunk(entry, null, null, null, null, "");
    }
}
