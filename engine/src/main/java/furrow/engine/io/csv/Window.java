package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.io.ImportOptions;
import furrow.engine.simd.StructureMasks;

/**
 * Some whole lines of a source in memory, with a bit for each separator and each event: a quote or a line end. A
 * quote has both bits. The last byte always ends a line, so looking ahead needs no check.
 */
final class Window {
    private static final int MOST_KEPT_BYTES = 1 << 24;
    private static final int LONGEST_EXCERPT = 1000;

    byte[] text = new byte[0];
    long[] separators = new long[0];
    long[] events = new long[0];
    int length;

    /** The position in the source of the first byte. */
    long origin;

    boolean reachesEnd;
    boolean ascii;

    private final Source source;
    private final StructureMasks masks;

    Window(Source source, Dialect dialect) {
        this.source = source;
        // What is absent is searched for as a line end, which is an event anyway and never inside a run of cells.
        byte separator = (byte) (dialect.separator() == ImportOptions.NONE ? '\n' : dialect.separator());
        byte quote = (byte) (dialect.quote() == ImportOptions.NONE ? '\n' : dialect.quote());
        masks = new StructureMasks(separator, quote);
    }

    /** Loads the whole lines among so many bytes. */
    void load(long position, int most) {
        int count = (int) Math.min(most, source.end() - position);
        int needed = count + 3 * Cells.PADDING;
        if (text.length < needed || text.length > Math.max(MOST_KEPT_BYTES, 2 * needed)) {
            text = new byte[needed];
            separators = new long[needed / 64];
            events = new long[needed / 64];
        }
        source.read(position, text, count);
        origin = position;
        reachesEnd = position + count == source.end();
        text[count] = '\n';
        // A line feed after a last carriage return would join it, and the empty lines before it, into one line end.
        length = !reachesEnd ? wholeLines(count) : count > 0 && text[count - 1] == '\r' ? count : count + 1;
        ascii = masks.find(text, length / 64 + 1, separators, events);
        // An event past the end stops every search.
        events[length >>> 6] |= 1L << length;
    }

    /** The 64 bits of a mask from a position on. */
    static long bitsFrom(long[] mask, int position) {
        return mask[position >>> 6] >>> position | mask[(position >>> 6) + 1] << 1 << ~position;
    }

    /** The first event at or after a position, or the length. */
    int nextEvent(int from) {
        int word = from >>> 6;
        long bits = events[word] & (-1L << from);
        while (bits == 0) {
            bits = events[++word];
        }
        return 64 * word + Long.numberOfTrailingZeros(bits);
    }

    /** Where the next line starts, given a line end. Carriage returns before a line feed belong to it. */
    int afterLineEnd(int lineEnd) {
        int at = lineEnd;
        while (at < length && text[at] == '\r') {
            at++;
        }
        return at < length && text[at] == '\n' ? at + 1 : at;
    }

    /** How many lines end between a line end and {@link #afterLineEnd}. */
    int linesEnded(int lineEnd, int next) {
        return text[next - 1] == '\n' ? 1 : next - lineEnd;
    }

    /** The start of some text, for a message. */
    String excerpt(int from, int to) {
        return excerpt(text, from, to);
    }

    static String excerpt(byte[] text, int from, int to) {
        return new String(text, from, Math.min(to - from, LONGEST_EXCERPT), UTF_8);
    }

    /** A carriage return at the very end may be the first half of a line end. */
    private int wholeLines(int count) {
        int end = count;
        while (end > 0 && text[end - 1] == '\r') {
            end--;
        }
        while (end > 0 && text[end - 1] != '\n' && text[end - 1] != '\r') {
            end--;
        }
        return end;
    }
}
