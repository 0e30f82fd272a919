package furrow.engine.io.parquet;

import dev.hardwood.internal.compression.Compressor;
import dev.hardwood.internal.compression.CompressorFactory;
import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import java.io.IOException;
import java.util.zip.CRC32;
import org.xerial.snappy.Snappy;

/** Compresses pages, and adds each to a spool behind its header. It belongs to one thread. */
final class PagePacker {
    final CompressionCodec codec;

    private final Compressor compressor;
    private final Spool spool;
    private byte[] body = new byte[0];

    /** What a page takes with its header, as it is written and without compression. */
    record Size(int packed, int unpacked) {}

    PagePacker(CompressionCodec codec, Spool spool) {
        this.codec = codec;
        this.spool = spool;
        compressor = new CompressorFactory().getCompressor(codec);
    }

    Size add(PageBuffer page, int count, boolean dictionary, Encoding encoding) throws IOException {
        int length = compress(page);
        CRC32 checksum = new CRC32();
        checksum.update(body, 0, length);
        int crc = (int) checksum.getValue();
        ThriftCompactWriter writer = new ThriftCompactWriter();
        if (dictionary) {
            PageHeaderWriter.writeDictionaryPageV1(writer, count, page.length(), length, crc, encoding);
        } else {
            PageHeaderWriter.writeDataPageV1(writer, count, page.length(), length, crc, encoding);
        }
        byte[] header = writer.toByteArray();
        spool.add(header, header.length);
        spool.add(body, length);
        return new Size(header.length + length, header.length + page.length());
    }

    /** The library makes two new arrays for each page, so Furrow's own codec goes around it. */
    private int compress(PageBuffer page) throws IOException {
        if (codec != CompressionCodec.SNAPPY) {
            body = compressor.compress(page.bytes(), 0, page.length());
            return body.length;
        }
        int most = Snappy.maxCompressedLength(page.length());
        if (most > body.length) {
            body = new byte[most + most / 4];
        }
        return Snappy.compress(page.bytes(), 0, page.length(), body, 0);
    }
}
