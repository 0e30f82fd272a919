package furrow.engine.io.csv;

import furrow.engine.store.Binary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;

/** The part of a file that holds UTF-8 text. Positions are those of the file. */
record Source(FileChannel channel, long start, long end) {
    private static final int END_OF_FILE_MARK = 0x1A;
    private static final int TAIL_BYTES = 1 << 12;

    void read(long position, byte[] bytes, int count) {
        try {
            Binary.read(channel, position, bytes, 0, count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] read(long position, int most) {
        byte[] bytes = new byte[(int) Math.min(most, end - position)];
        read(position, bytes, bytes.length);
        return bytes;
    }

    /** Without its last line end, the empty lines after that, and the mark with which DOS ended a file. */
    Source trimmed() {
        for (long last = end; last > start; last -= TAIL_BYTES) {
            long first = Math.max(start, last - TAIL_BYTES);
            byte[] tail = read(first, (int) (last - first));
            for (int i = tail.length - 1; i >= 0; i--) {
                if (tail[i] != '\n' && tail[i] != '\r' && tail[i] != END_OF_FILE_MARK) {
                    return new Source(channel, start, first + i + 1);
                }
            }
        }
        return new Source(channel, start, start);
    }
}
