package furrow.engine.io.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hardwood.internal.encoding.LevelEncoder;
import dev.hardwood.internal.encoding.RleBitPackingHybridEncoder;
import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.Statistics;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a text column as a dictionary and one page of codes. Polars reads its categorical columns in no other
 * form, and the library chooses this one only where it is smaller.
 */
final class DictionaryChunk {
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private final ParquetField field;
    private final int rows;
    private final int dictionaryBytes;

    DictionaryChunk(ParquetField field, Column column, long from, int rows) {
        this.field = field;
        this.rows = rows;
        // A character for each byte, whether or not they are UTF-8.
        Map<String, Integer> dictionary = new LinkedHashMap<>();
        RleBitPackingHybridEncoder presence = new RleBitPackingHybridEncoder(1);
        int[] codes = new int[rows];
        int count = 0;
        Batch batch = new Batch();
        for (int done = 0; done < rows; done += batch.size) {
            column.read(from + done, Math.min(Batch.ROWS, rows - done), batch);
            TextBuffer texts = batch.texts();
            for (int i = 0; i < batch.size; i++) {
                presence.writeInt(batch.isMissing(i) ? 0 : 1);
                if (!batch.isMissing(i)) {
                    String text = new String(texts.bytes(), texts.start(i), texts.length(i), ISO_8859_1);
                    codes[count++] = dictionary.computeIfAbsent(text, _ -> dictionary.size());
                }
            }
        }
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        dictionary.keySet().forEach(text -> writeCounted(text.getBytes(ISO_8859_1), page));
        addPage(page, dictionary.size(), true);
        dictionaryBytes = pages.size();

        page.reset();
        if (!field.isRequired()) {
            writeCounted(presence.toByteArray(), page);
        }
        int width = LevelEncoder.bitWidth(Math.max(1, dictionary.size() - 1));
        RleBitPackingHybridEncoder packed = new RleBitPackingHybridEncoder(width);
        packed.writeInts(codes, 0, count);
        page.write(width);
        page.writeBytes(packed.toByteArray());
        addPage(page, rows, false);
    }

    byte[] bytes() {
        return pages.toByteArray();
    }

    /** Its entry in the footer, given where it starts. */
    ColumnChunk at(long position, @Nullable Statistics statistics) {
        ColumnMetaData entry = new ColumnMetaData(
                field.physical(),
                List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY),
                FieldPath.of(field.name()),
                CompressionCodec.UNCOMPRESSED,
                rows,
                pages.size(),
                pages.size(),
                Map.of(),
                position + dictionaryBytes,
                position,
                statistics,
                null,
                null,
                null,
                List.of(),
                null);
        return new ColumnChunk(entry, null, null, null, null, "");
    }

    private static void writeCounted(byte[] bytes, ByteArrayOutputStream out) {
        out.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.length)
                .array());
        out.writeBytes(bytes);
    }

    private void addPage(ByteArrayOutputStream page, int values, boolean dictionary) {
        byte[] body = page.toByteArray();
        CRC32 checksum = new CRC32();
        checksum.update(body);
        int crc = (int) checksum.getValue();
        ThriftCompactWriter header = new ThriftCompactWriter();
        if (dictionary) {
            PageHeaderWriter.writeDictionaryPageV1(header, values, body.length, body.length, crc, Encoding.PLAIN);
        } else {
            PageHeaderWriter.writeDataPageV1(header, values, body.length, body.length, crc, Encoding.RLE_DICTIONARY);
        }
        pages.writeBytes(header.toByteArray());
        pages.writeBytes(body);
    }
}
