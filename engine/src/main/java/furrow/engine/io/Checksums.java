package furrow.engine.io;

import furrow.engine.cache.Binary;
import furrow.engine.task.Monitor;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** What the first bytes of a file were, block by block. It tells a file that has grown from one that was rewritten. */
final class Checksums {
    static final Checksums NONE = new Checksums(new long[0], 0);

    private static final int BLOCK_BYTES = 1 << 20;
    private static final long CUT_SHORT = Long.MIN_VALUE;

    private final long[] sums;
    private final long end;

    private Checksums(long[] sums, long end) {
        this.sums = sums;
        this.end = end;
    }

    long end() {
        return end;
    }

    /** These, and those of the bytes that the file now has up to a later position. */
    Checksums upTo(long later, FileChannel file, Monitor monitor) throws IOException {
        Checksums more = new Checksums(Arrays.copyOf(sums, (int) Math.ceilDiv(later, BLOCK_BYTES)), later);
        byte[] buffer = more.newBuffer();
        for (int block = (int) (end / BLOCK_BYTES); block < more.sums.length; block++) {
            monitor.checkCancelled();
            more.sums[block] = more.sumOf(block, file, buffer);
        }
        return more;
    }

    /** Whether the file still has the bytes between two positions. */
    boolean match(FileChannel file, long from, long to) throws IOException {
        byte[] buffer = newBuffer();
        for (int block = (int) (from / BLOCK_BYTES); (long) block * BLOCK_BYTES < Math.min(to, end); block++) {
            if (sums[block] == CUT_SHORT || sums[block] != sumOf(block, file, buffer)) {
                return false;
            }
        }
        return true;
    }

    private byte[] newBuffer() {
        return new byte[(int) Math.min(BLOCK_BYTES, end)];
    }

    private long sumOf(int block, FileChannel file, byte[] buffer) throws IOException {
        long start = (long) block * BLOCK_BYTES;
        int count = (int) Math.min(BLOCK_BYTES, end - start);
        try {
            Binary.read(file, start, buffer, 0, count);
        } catch (EOFException _) {
            return CUT_SHORT;
        }
        return Binary.checksum(buffer, count);
    }
}
