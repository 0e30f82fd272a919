package furrow.engine.io.csv;

import furrow.engine.cache.Binary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;

/** The part of a file that holds UTF-8 text. Positions are those of the file. */
record Source(FileChannel channel, long start, long end) {
    private static final String END_OF_FILE_MARK = "\032";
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
        return without("\n\r" + END_OF_FILE_MARK);
    }

    /** Where the next line starts, given where one ends. */
    long afterLineEnd(long lineEnd) {
        byte[] bytes = read(lineEnd, 2);
        return lineEnd + (bytes.length == 2 && bytes[0] == '\r' && bytes[1] == '\n' ? 2 : Math.min(1, bytes.length));
    }

    /** At most so many of its last lines, as far as they lie whole within so many bytes. */
    Source lastLines(int lines, int bytes) {
        long first = Math.max(start, end - bytes);
        byte[] tail = read(first, bytes);
        long found = end;
        for (int at = tail.length - 1, left = lines; at > 0; at--) {
            if ((tail[at - 1] == '\n' || tail[at - 1] == '\r') && tail[at] != '\n' && tail[at] != '\r') {
                found = first + at;
                if (--left == 0) {
                    return new Source(channel, found, end);
                }
            }
        }
        return new Source(channel, first == start ? start : found, end);
    }

    Source withoutEndMark() {
        return without(END_OF_FILE_MARK);
    }

    private Source without(String lastCharacters) {
        for (long last = end; last > start; last -= TAIL_BYTES) {
            long first = Math.max(start, last - TAIL_BYTES);
            byte[] tail = read(first, (int) (last - first));
            for (int i = tail.length - 1; i >= 0; i--) {
                if (lastCharacters.indexOf(tail[i]) < 0) {
                    return new Source(channel, start, first + i + 1);
                }
            }
        }
        return new Source(channel, start, start);
    }
}
