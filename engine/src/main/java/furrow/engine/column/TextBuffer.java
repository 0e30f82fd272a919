package furrow.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.error.FurrowException;
import furrow.engine.simd.Needle;
import furrow.engine.simd.Words;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.Stream;

/** A growing list of UTF-8 texts on the heap, back to back in one array. */
public final class TextBuffer {
    /** Spare bytes after the last entry, so that a word or a vector can be read at any position in an entry. */
    private static final int PADDING = 64;

    private static final int MOST_BYTES = 1 << 30;
    private static final int SHORT = 2 * Long.BYTES;
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[2 * PADDING];
    private int[] starts = new int[16];
    private int size;
    private int length;

    public int size() {
        return size;
    }

    /** The array that holds the entries. Adding may replace it. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where an entry starts; for {@code size()}, where the last one ends. */
    public int start(int entry) {
        return starts[entry];
    }

    public int end(int entry) {
        return starts[entry + 1];
    }

    public int length(int entry) {
        return starts[entry + 1] - starts[entry];
    }

    public String string(int entry) {
        return new String(bytes, start(entry), length(entry), UTF_8);
    }

    /** Where the character after the one at an index starts, in an entry that ends at a limit. From there, one further. */
    public int nextCharacter(int at, int limit) {
        int next = at + 1;
        while (next < limit && !startsCharacter(bytes[next])) {
            next++;
        }
        return next;
    }

    public static boolean startsCharacter(byte utf8) {
        return (utf8 & 0xC0) != 0x80;
    }

    /** Up to eight bytes of an entry, the first of them lowest, and then zeros. */
    public long firstBytes(int entry) {
        return Words.first(Words.at(bytes, start(entry)), length(entry));
    }

    /** Compares two entries by code point. */
    public int compare(int entry, TextBuffer other, int otherEntry) {
        return Arrays.compareUnsigned(
                bytes, start(entry), end(entry), other.bytes, other.start(otherEntry), other.end(otherEntry));
    }

    /** What finds some bytes in the entries as they are now. */
    public Needle needle(byte[] sought) {
        return new Needle(sought, bytes, length);
    }

    public boolean isAscii() {
        return Words.isAscii(bytes, 0, length);
    }

    /** The first entry from one on that is not ASCII, or else the size. */
    public int nextBeyondAscii(int first) {
        int at = Words.findBeyondAscii(bytes, starts[first], length);
        int entry = at == length ? size : first;
        while (entry < size && starts[entry + 1] <= at) {
            entry++;
        }
        return entry;
    }

    public void clear() {
        size = 0;
        length = 0;
    }

    /** Makes room for about so many bytes at once, which spares the collector the arrays of a gradual growth. */
    public void expect(long total) {
        if (total > bytes.length && total < MOST_BYTES / 2) {
            bytes = Arrays.copyOf(bytes, (int) (total + total / 8));
        }
    }

    public void add(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        add(utf8, 0, utf8.length);
    }

    public void add(byte[] source, int from, int to) {
        append(source, from, to);
        endEntry();
    }

    public void addAll(TextBuffer other) {
        addAll(other, 0, other.size);
    }

    /** Adds the entries of another buffer from one up to another. */
    public void addAll(TextBuffer other, int from, int to) {
        int shift = length - other.starts[from];
        append(other.bytes, other.starts[from], other.starts[to]);
        reserveEntries(to - from);
        for (int i = 1; i <= to - from; i++) {
            starts[size + i] = shift + other.starts[from + i];
        }
        size += to - from;
    }

    /** Adds so many entries, each of which joins the entries of that number in some buffers. */
    public void addJoined(TextBuffer[] parts, int count) {
        reserve(Stream.of(parts).mapToLong(part -> part.length).sum());
        reserveEntries(count);
        byte[] target = bytes;
        int end = length;
        for (int i = 0; i < count; i++) {
            for (TextBuffer part : parts) {
                end = copy(part.bytes, part.starts[i], part.starts[i + 1], target, end);
            }
            starts[size + i + 1] = end;
        }
        size += count;
        length = end;
    }

    /** Adds bytes to the entry that the next {@link #endEntry} completes. */
    public void append(byte[] source, int from, int to) {
        reserve(to - from);
        length = copy(source, from, to, bytes, length);
    }

    /** Short texts move as whole words, whatever their length: a call to copy costs several times as much. */
    private static int copy(byte[] source, int from, int to, byte[] target, int at) {
        if (to - from > 2 * SHORT || from > source.length - 2 * SHORT) {
            System.arraycopy(source, from, target, at, to - from);
        } else {
            Words.put(target, at, Words.at(source, from));
            Words.put(target, at + 8, Words.at(source, from + 8));
            if (to - from > SHORT) {
                Words.put(target, at + 16, Words.at(source, from + 16));
                Words.put(target, at + 24, Words.at(source, from + 24));
            }
        }
        return at + to - from;
    }

    public void append(MemorySegment source, long from, long to) {
        reserve(to - from);
        if (to - from <= SHORT && from + SHORT <= source.byteSize()) {
            Words.put(bytes, length, source.get(WORD, from));
            Words.put(bytes, length + Long.BYTES, source.get(WORD, from + Long.BYTES));
        } else {
            MemorySegment.copy(source, JAVA_BYTE, from, bytes, length, (int) (to - from));
        }
        length += (int) (to - from);
    }

    public void endEntry() {
        endEntryAt(length);
    }

    void endEntryAt(int end) {
        reserveEntries(1);
        starts[++size] = end;
    }

    /** Completes the first entries of an empty buffer, whose ends are counted from an origin. */
    void endEntriesAt(long[] ends, int count, long origin) {
        reserveEntries(count);
        int[] edges = starts;
        for (int i = 0; i < count; i++) {
            edges[i + 1] = (int) (ends[i] - origin);
        }
        size = count;
    }

    /** Completes the first entry, and repeats it until there are so many. */
    public void endRepeatedEntry(int count) {
        int each = length;
        reserve((count - 1L) * each);
        for (int more; length < count * each; length += more) {
            more = Math.min(length, count * each - length);
            System.arraycopy(bytes, 0, bytes, length, more);
        }
        reserveEntries(count);
        for (int i = 1; i <= count; i++) {
            starts[i] = i * each;
        }
        size = count;
    }

    private void reserveEntries(int more) {
        if (size + more >= starts.length) {
            starts = Arrays.copyOf(starts, 2 * (size + more));
        }
    }

    private void reserve(long more) {
        long needed = length + more + PADDING;
        if (needed > bytes.length) {
            if (needed > MOST_BYTES) {
                throw FurrowException.limit("a few thousand neighbouring texts may take at most 1 GB together");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(MOST_BYTES, 2 * needed));
        }
    }
}
