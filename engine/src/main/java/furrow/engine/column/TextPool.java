package furrow.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import furrow.engine.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Numbered UTF-8 texts; a text column holds their numbers. A dictionary is a pool of distinct texts. Mostly unique
 * text has a pool with one entry for each row, so both kinds are filtered, sorted and joined by moving codes.
 */
public sealed class TextPool permits GrownPool, PartedPool {
    private static final int CACHED_BYTES = 1 << 20;

    /** So few scattered texts that their pages are still known when they are copied. */
    private static final int TEXTS_A_TURN = 256;

    /** The JIT vectorizes reading these, but not a loop's own counter. */
    private static final long[] COUNTING = LongStream.range(0, Batch.ROWS).toArray();

    private final Column starts;
    private final MemorySegment bytes;
    private final boolean distinct;
    private final List<Region> regions;

    /**
     * Wraps written memory.
     *
     * @param starts where each entry starts in the bytes, and last, where they end
     * @param distinct whether equal texts are sure to have equal codes
     * @param regions what the bytes lie in
     */
    public TextPool(Column starts, MemorySegment bytes, boolean distinct, List<Region> regions) {
        this.starts = starts;
        this.bytes = bytes;
        this.distinct = distinct;
        this.regions = regions;
    }

    /** A small pool on the heap, which needs no lease. */
    public static TextPool of(List<String> texts) {
        TextBuffer buffer = new TextBuffer();
        texts.forEach(buffer::add);
        return of(buffer, new HashSet<>(texts).size() == texts.size());
    }

    /** A pool on the heap, of a buffer that must not change any more. */
    public static TextPool of(TextBuffer buffer, boolean distinct) {
        long[] starts = new long[buffer.size() + 1];
        Arrays.setAll(starts, buffer::start);
        Column column = new ArrayColumn(DataType.INTEGER, starts, new BitSet(), null);
        return new TextPool(column, MemorySegment.ofArray(buffer.bytes()), distinct, List.of());
    }

    public long size() {
        return starts.rows() - 1;
    }

    public boolean isDistinct() {
        return distinct;
    }

    /**
     * A pool with the same codes and more texts, whose codes start at this one's size.
     *
     * @param distinct whether no text is then there twice
     */
    public TextPool followedBy(TextPool texts, boolean distinct) {
        return new GrownPool(this, texts, distinct);
    }

    /** The entries as a text column, in the order of their codes. */
    public Column entries() {
        return new RelabelledColumn(new SequenceColumn(0, size()), DataType.TEXT, this, 0);
    }

    public void regions(Consumer<Region> visitor) {
        regions.forEach(visitor);
        starts.regions(visitor);
    }

    /** Fills the buffer with the text of each code. Missing rows get empty entries. */
    void load(Batch codes, TextBuffer out) {
        Region.beginRead(regions);
        try {
            copy(codes, out);
        } finally {
            Region.endRead(regions);
        }
    }

    private void copy(Batch codes, TextBuffer out) {
        out.clear();
        int size = codes.size;
        if (size > 1 && loadSimply(codes, out)) {
            return;
        }
        Batch from = codes.child(0);
        Batch to = codes.child(1);
        from.copyFrom(codes);
        to.copyFrom(codes);
        for (int i = 0; i < size; i++) {
            to.values[i]++;
        }
        starts.gather(from);
        starts.gather(to);
        from.fillMissing(0);
        to.fillMissing(0);
        if (size > 0 && Math.abs(from.values[size - 1] - from.values[0]) > CACHED_BYTES) {
            for (int first = 0; first < size; first += TEXTS_A_TURN) {
                int end = Math.min(size, first + TEXTS_A_TURN);
                prefetch(from.values, first, end, codes.bytes());
                copy(from.values, to.values, first, end, out);
            }
        } else {
            copy(from.values, to.values, 0, size, out);
        }
    }

    private void copy(long[] from, long[] to, int start, int end, TextBuffer out) {
        // Neighbours in the pool are copied in one go, which for a scan of plain text is the whole batch.
        for (int first = start, next; first < end; first = next) {
            long shift = out.start(first) - from[first];
            next = first;
            do {
                out.endEntryAt((int) (to[next++] + shift));
            } while (next < end && from[next] == to[next - 1]);
            out.append(bytes, from[first], to[next - 1]);
        }
    }

    /** Handles the codes of a scan of plain text, which are consecutive, and those of a constant. */
    private boolean loadSimply(Batch codes, TextBuffer out) {
        int size = codes.size;
        long first = codes.values[0];
        boolean same = !codes.hasMissing && codes.stretchEnd(0) == size;
        if (!same && (first < 0 || first > size() - size || !areConsecutive(codes.values, size))) {
            return false;
        }
        Batch edges = codes.child(0);
        starts.read(first, 1, edges);
        long start = edges.values[0];
        starts.read(first + 1, same ? 1 : size, edges);
        if (codes.hasMissing && !areEmptyWhereMissing(codes, start, edges.values)) {
            return false;
        }
        out.append(bytes, start, edges.values[edges.size - 1]);
        if (same) {
            out.endRepeatedEntry(size);
        } else {
            out.endEntriesAt(edges.values, size, start);
        }
        return true;
    }

    /** So they are in a pool with an entry for each row. */
    private static boolean areEmptyWhereMissing(Batch codes, long start, long[] ends) {
        long[] starts = codes.child(1).values;
        starts[0] = start;
        System.arraycopy(ends, 0, starts, 1, codes.size - 1);
        codes.masks().equal(starts, ends, codes.words(), starts);
        long filled = 0;
        for (int word = 0; word < codes.words(); word++) {
            filled |= codes.missing[word] & ~starts[word];
        }
        return filled == 0;
    }

    private static boolean areConsecutive(long[] codes, int size) {
        if (codes[size - 1] - codes[0] != size - 1) {
            return false;
        }
        long gaps = 0;
        long first = codes[0];
        for (int i = 0; i < size; i++) {
            gaps |= codes[i] - first - COUNTING[i];
        }
        return gaps == 0;
    }

    /** Copying waits for one cache miss after the other. In this plain loop they overlap. */
    private void prefetch(long[] from, int start, int end, byte[] sink) {
        long last = bytes.byteSize() - 1;
        for (int i = start; i < end; i++) {
            // A short text is copied as two words, which may reach into the next cache line.
            sink[i] = (byte) (bytes.get(JAVA_BYTE, Math.min(from[i], last))
                    + bytes.get(JAVA_BYTE, Math.min(from[i] + 2 * Long.BYTES - 1, last)));
        }
    }
}
