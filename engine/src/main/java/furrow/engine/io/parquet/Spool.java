package furrow.engine.io.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Bytes that wait for their turn in a file. Its blocks are used again, so that the collector never copies a row group. */
final class Spool {
    /** A channel copies heap bytes through a native buffer of their size. */
    private static final int BLOCK = 1 << 18;

    private final List<byte[]> blocks = new ArrayList<>();
    private long length;

    long length() {
        return length;
    }

    /** Keeps only so many bytes. */
    void cutTo(long kept) {
        length = kept;
    }

    void add(byte[] bytes, int count) {
        for (int done = 0, more; done < count; done += more, length += more) {
            if (length / BLOCK == blocks.size()) {
                blocks.add(new byte[BLOCK]);
            }
            int at = (int) (length % BLOCK);
            more = Math.min(count - done, BLOCK - at);
            System.arraycopy(bytes, done, blocks.get((int) (length / BLOCK)), at, more);
        }
    }

    /** Writes all bytes, and is then empty. */
    void drainTo(OutputStream out) throws IOException {
        for (long done = 0; done < length; done += BLOCK) {
            out.write(blocks.get((int) (done / BLOCK)), 0, (int) Math.min(BLOCK, length - done));
        }
        length = 0;
    }
}
