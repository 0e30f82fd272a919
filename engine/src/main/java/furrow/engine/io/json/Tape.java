package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonParser;
import furrow.engine.cache.Binary;
import furrow.engine.io.Malformed;
import furrow.engine.io.typed.ColumnCells;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;

/** Feeds a stretch of a file to a parser, and keeps the bytes of the nested value that is being read. */
final class Tape extends InputStream {
    static final String TOO_LONG = "a cell is longer than 64 MB, which is the limit";

    /** Indentation may make a value several times as long as its cell. */
    private static final int MOST_KEPT = 4 * ColumnCells.LONGEST;

    private final FileChannel file;
    private final long first;
    private final long size;
    private final CompactText compact = new CompactText();
    private byte[] bytes;

    /** Offsets count from the start of the stretch, as the parser's do. This is that of the first of the bytes. */
    private long base;

    private int served;
    private int filled;
    private long kept = -1;

    Tape(FileChannel file, long from, long to, int room) {
        this.file = file;
        first = from;
        size = to - from;
        bytes = new byte[(int) Math.min(size, room) + Long.BYTES];
    }

    /** Starts to keep the object or the list whose first token a parser has just given. */
    void keep(JsonParser parser) {
        kept = Json.startOf(parser);
    }

    /** Sets a cell to what was kept, whose last token the parser has just given. */
    void setKept(JsonParser parser, ColumnCells cells, int row) throws IOException {
        compact.set(cells, row, bytes, (int) (kept - base), (int) (Json.endOf(parser) - base));
        kept = -1;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (served == filled && !fill()) {
            return -1;
        }
        int count = Math.min(length, filled - served);
        System.arraycopy(bytes, served, target, offset, count);
        served += count;
        return count;
    }

    private boolean fill() throws IOException {
        long left = size - base - filled;
        if (left == 0) {
            return false;
        }
        int staying = kept < 0 ? 0 : (int) (base + filled - kept);
        if (staying > MOST_KEPT) {
            throw new Malformed(TOO_LONG);
        }
        byte[] next = staying > bytes.length / 2 ? new byte[2 * bytes.length] : bytes;
        System.arraycopy(bytes, filled - staying, next, 0, staying);
        bytes = next;
        base += filled - staying;
        served = staying;
        int count = (int) Math.min(left, bytes.length - Long.BYTES - staying);
        Binary.read(file, first + base + staying, bytes, staying, count);
        filled = staying + count;
        return true;
    }
}
