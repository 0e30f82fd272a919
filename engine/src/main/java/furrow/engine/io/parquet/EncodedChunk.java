package furrow.engine.io.parquet;

import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.PageEncodingStats;
import dev.hardwood.metadata.PageType;
import dev.hardwood.metadata.Statistics;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps count of the pages of one column in one row group, whose place in the file is not yet known. */
final class EncodedChunk {
    private final ParquetField field;
    private final PagePacker packer;
    private final @Nullable Statistics statistics;
    private int rows;
    private int dataPages;
    private long length;
    private long unpackedLength;
    private long dictionaryLength;

    EncodedChunk(ParquetField field, PagePacker packer, @Nullable Statistics statistics) {
        this.field = field;
        this.packer = packer;
        this.statistics = statistics;
    }

    /** It must come first, and all pages after it hold codes. */
    void addDictionary(PageBuffer page, int entries) throws IOException {
        count(packer.add(page, entries, true, Encoding.PLAIN));
        dictionaryLength = length;
    }

    void addData(PageBuffer page, int pageRows) throws IOException {
        count(packer.add(page, pageRows, false, encoding()));
        rows += pageRows;
        dataPages++;
    }

    private void count(PagePacker.Size page) {
        length += page.packed();
        unpackedLength += page.unpacked();
    }

    private Encoding encoding() {
        return dictionaryLength > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    }

    long length() {
        return length;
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
                packer.codec,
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
