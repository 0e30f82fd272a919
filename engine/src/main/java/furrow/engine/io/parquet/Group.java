package furrow.engine.io.parquet;

import dev.hardwood.internal.thrift.ColumnChunkReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import furrow.engine.io.Malformed;
import java.nio.ByteBuffer;

/**
 * A row group in a footer. What it says of a column is parsed only when that is asked for, since a large file has tens
 * of thousands of such entries, and a question needs few.
 *
 * @param starts where each column's entry lies in the footer
 */
record Group(byte[] footer, long rows, int[] starts) {
    private static final int COLUMNS = 1;
    private static final int ROWS = 3;

    private static final int METADATA = 3;
    private static final int PACKED_BYTES = 7;

    /** Reads the next one of a footer's list. */
    static Group read(byte[] footer, Skimmer in) {
        require(in.find(COLUMNS, 0));
        int[] starts = new int[in.enterList()];
        for (int leaf = 0; leaf < starts.length; leaf++) {
            starts[leaf] = in.position();
            in.skipRestOfStruct();
        }
        require(in.find(ROWS, COLUMNS));
        long rows = in.number();
        in.skipRestOfStruct();
        return new Group(footer, rows, starts);
    }

    /** A column's size in the file, which is asked of all groups before any is read; 0 if the footer does not say. */
    long bytes(int leaf) {
        try {
            Skimmer in = new Skimmer(footer, starts[leaf]);
            return in.find(METADATA, 0) && in.find(PACKED_BYTES, 0) ? in.number() : 0;
        } catch (RuntimeException damaged) {
            // Loading the column reports it.
            return 0;
        }
    }

    ColumnChunk column(int leaf) {
        ColumnChunk chunk = ColumnChunkReader.read(
                new ThriftCompactReader(ByteBuffer.wrap(footer).slice(starts[leaf], footer.length - starts[leaf])));
        chunk.requireSameFile();
        return chunk;
    }

    Chunk chunk(int leaf, Claims claims) {
        ColumnChunk chunk = column(leaf);
        ColumnMetaData own = chunk.metaData();
        if (own.numValues() != rows) {
            throw new Malformed("it is damaged: its columns differ in length");
        }
        return new Chunk(
                chunk.chunkStartOffset(),
                own.totalCompressedSize(),
                own.totalUncompressedSize(),
                rows,
                own.codec(),
                claims.of(own.statistics(), rows));
    }

    private static void require(boolean found) {
        if (!found) {
            throw new IllegalArgumentException("a row group lacks its columns or its length");
        }
    }
}
