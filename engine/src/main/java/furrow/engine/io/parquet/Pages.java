package furrow.engine.io.parquet;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.github.luben.zstd.Zstd;
import dev.hardwood.internal.compression.DecompressorFactory;
import dev.hardwood.internal.metadata.DataPageHeader;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.internal.thrift.ThriftTruncatedException;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PageType;
import furrow.engine.io.Malformed;
import furrow.engine.io.SourceFile;
import furrow.engine.task.Job;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Finds the pages of one flat column in one row group, and unpacks them. It belongs to one thread. */
final class Pages {
    private static final int USUAL_HEADER_BYTES = 1 << 10;
    private static final long MOST_READ_AT_ONCE = 32 << 20;

    /** Old writers left headers out of the sizes in the footer. */
    private static final long SIZE_SLACK = 1 << 20;

    private final SourceFile file;
    private final Chunk chunk;
    private final Scratch stored;
    private final Scratch unpacked;
    private final Scratch levels;
    private @Nullable Bytes whole;

    /** A page, whose content starts at a position of the file. A dictionary has entries in the place of rows. */
    record Page(PageHeader header, long position, long firstRow, int rows, Encoding encoding) {
        boolean hasCodes() {
            return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        }

        long endRow() {
            return firstRow + rows;
        }
    }

    record Directory(@Nullable Page dictionary, List<Page> data) {}

    /** A page unpacked. Without levels, all its values are present. */
    record Content(@Nullable Hybrid levels, Bytes values, Encoding encoding, Present present) {}

    /** Counts a page's present values, which few encodings need to know beforehand. */
    interface Present {
        int count();
    }

    Pages(SourceFile file, Chunk chunk, Job job) {
        this.file = file;
        this.chunk = chunk;
        stored = new Scratch(job);
        unpacked = new Scratch(job);
        levels = new Scratch(job);
    }

    /** Reads all pages in one go, unless they are large. */
    void readAhead(Job job) throws IOException {
        long length = Math.min(chunk.length(), file.size() - chunk.position());
        if (length > 0 && length <= MOST_READ_AT_ONCE) {
            whole = read(chunk.position(), length, new Scratch(job));
        }
    }

    Directory list() throws IOException {
        Page dictionary = null;
        List<Page> data = new ArrayList<>();
        long rows = 0;
        for (long position = chunk.position(); rows < chunk.rows(); ) {
            Page page = pageAt(position, rows);
            if (page.header.type() == PageType.DICTIONARY_PAGE && dictionary == null && data.isEmpty()) {
                dictionary = page;
            } else if (page.header.type() == PageType.DICTIONARY_PAGE) {
                throw new Malformed("it is damaged: a column has fewer values than rows");
            } else if (page.rows > 0) {
                data.add(page);
                rows += page.rows;
            }
            position = page.position + page.header.compressedPageSize();
        }
        if (rows != chunk.rows()) {
            throw new Malformed("it is damaged: its columns differ in length");
        }
        return new Directory(dictionary, data);
    }

    private Page pageAt(long position, long firstRow) throws IOException {
        for (long guess = USUAL_HEADER_BYTES; ; guess *= 16) {
            long inChunk = chunk.position() + chunk.length() - position;
            long length = Math.min(
                    guess == USUAL_HEADER_BYTES && inChunk > 0 ? Math.min(guess, inChunk) : guess,
                    file.size() - position);
            ThriftCompactReader in =
                    new ThriftCompactReader(bytesAt(position, length).buffer());
            try {
                PageHeader header = PageHeaderReader.read(in);
                return page(header, position + in.getBytesRead(), firstRow);
            } catch (ThriftTruncatedException e) {
                if (position + length == file.size() || length > MOST_READ_AT_ONCE) {
                    throw e;
                }
            }
        }
    }

    private Page page(PageHeader header, long position, long firstRow) throws IOException {
        Page page = switch (header.type()) {
            case DATA_PAGE -> {
                DataPageHeader own = header.dataPageHeader();
                yield new Page(header, position, firstRow, own.numValues(), own.encoding());
            }
            case DATA_PAGE_V2 -> {
                DataPageHeaderV2 own = header.dataPageHeaderV2();
                yield new Page(header, position, firstRow, own.numValues(), own.encoding());
            }
            case DICTIONARY_PAGE ->
                new Page(header, position, 0, header.dictionaryPageHeader().numValues(), Encoding.PLAIN);
            case INDEX_PAGE -> new Page(header, position, firstRow, 0, Encoding.PLAIN);
            case UNKNOWN -> throw new Malformed("it is damaged: a page is of no known kind");
        };
        file.requireInside(position, header.compressedPageSize());
        int size = header.uncompressedPageSize();
        if (page.rows < 0
                || size < 0
                || size > chunk.unpackedLength() + SIZE_SLACK
                || (header.type() == PageType.DICTIONARY_PAGE && page.rows > 8L * size + 1)) {
            throw new Malformed("it is damaged: a page has an impossible size");
        }
        return page;
    }

    /** The content of a page, which lasts until the next is opened. */
    Content open(Page page, boolean optional) throws IOException {
        PageHeader header = page.header;
        Bytes bytes = bytesAt(page.position, header.compressedPageSize());
        if (header.crc() != null) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes.buffer());
            if ((int) checksum.getValue() != header.crc()) {
                throw new Malformed("it is damaged: a page does not match its checksum");
            }
        }
        if (header.type() == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 own = header.dataPageHeaderV2();
            Bytes runs = bytes.after(own.repetitionLevelsByteLength()).first(own.definitionLevelsByteLength());
            Bytes rest = bytes.after(runs.to() - bytes.from());
            long size = header.uncompressedPageSize() - (rest.from() - bytes.from());
            return content(page, optional ? runs : null, false, own.isCompressed() ? unpack(rest, (int) size) : rest);
        }
        Bytes all = unpack(bytes, header.uncompressedPageSize());
        if (!optional || header.type() == PageType.DICTIONARY_PAGE) {
            return content(page, null, false, all);
        }
        if (header.dataPageHeader().definitionLevelEncoding() == Encoding.BIT_PACKED) {
            Bytes bits = all.first(Math.ceilDiv(page.rows, 8));
            return content(page, lowestFirst(bits), true, all.after(bits.length()));
        }
        Bytes runs = all.counted();
        return content(page, runs, false, all.after(runs.to() - all.from()));
    }

    private static Content content(Page page, @Nullable Bytes levels, boolean bare, Bytes values) {
        if (levels == null) {
            return new Content(null, values, page.encoding, page::rows);
        }
        return new Content(bare ? Hybrid.ofBits(levels) : new Hybrid(levels, 1), values, page.encoding, () -> {
            long[] flags = new long[page.rows];
            (bare ? Hybrid.ofBits(levels) : new Hybrid(levels, 1)).next(flags, flags.length);
            return (int) Arrays.stream(flags).sum();
        });
    }

    /** The oldest levels start at the highest bit of each byte. */
    private Bytes lowestFirst(Bytes bits) {
        Bytes turned = levels.take(bits.length());
        for (long at = 0; at < bits.length(); at++) {
            int reversed = Integer.reverse(bits.segment().get(JAVA_BYTE, bits.from() + at));
            turned.segment().set(JAVA_BYTE, at, (byte) (reversed >>> 24));
        }
        return turned;
    }

    private Bytes unpack(Bytes packed, int size) throws IOException {
        CompressionCodec codec = chunk.codec();
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return size == 0 ? packed.first(0) : packed;
        }
        // Snappy writes as much as its input says, whatever room there is.
        if (size < 0 || (codec == CompressionCodec.SNAPPY && Snappy.uncompressedLength(packed.buffer()) != size)) {
            throw wrongSize();
        }
        Bytes out = unpacked.take(size);
        long written = switch (codec) {
            case SNAPPY -> Snappy.uncompress(packed.buffer(), out.buffer());
            case ZSTD -> Zstd.decompress(out.buffer(), packed.buffer());
            default -> {
                byte[] bytes =
                        new DecompressorFactory(null).getDecompressor(codec).decompress(packed.buffer(), size);
                MemorySegment.copy(bytes, 0, out.segment(), JAVA_BYTE, 0, size);
                yield size;
            }
        };
        if (written != size) {
            throw wrongSize();
        }
        return out;
    }

    private static Malformed wrongSize() {
        return new Malformed("it is damaged: a page does not unpack to the size that it states");
    }

    private Bytes bytesAt(long position, long length) throws IOException {
        long offset = position - chunk.position();
        return whole != null && length >= 0 && offset + length <= whole.length()
                ? whole.after(offset).first(length)
                : read(position, length, stored);
    }

    private Bytes read(long position, long length, Scratch room) throws IOException {
        file.requireInside(position, length);
        Bytes bytes = room.take(length);
        file.read(position, bytes.buffer());
        return bytes;
    }
}
