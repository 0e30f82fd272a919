package furrow.engine.column;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import furrow.engine.simd.Masks;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few thousand values of one column, widened to 64 bits. The fields are open because kernels loop over them. A
 * batch belongs to one thread, and carries the scratch space that reading into it needs.
 */
public final class Batch {
    /** The most rows in a batch: small enough to stay in the first-level cache. */
    public static final int ROWS = 4096;

    /** The value of a missing row is unspecified: see {@link #fillMissing}. */
    public final long[] values;

    /** One bit a row. All are clear unless {@link #hasMissing}, and those past the size always are. */
    public final long[] missing;

    public int size;
    public boolean hasMissing;

    /** What text codes refer to. When null, the text of a row is the entry of that number in {@link #texts}. */
    public @Nullable TextPool pool;

    /** How the values lie in their array. It is narrow only after {@link StoredColumn#readPacked}. */
    public Encoding packing = Encoding.WIDE;

    private final List<Batch> children = new ArrayList<>();
    private @Nullable TextBuffer texts;
    private byte @Nullable [] bytes;
    private short @Nullable [] shorts;
    private int @Nullable [] ints;
    private double @Nullable [] doubles;
    private @Nullable Masks masks;
    private @Nullable Batch spare;
    private @Nullable Shares shares;

    public Batch() {
        this(ROWS);
    }

    /** A batch for reading a column of this many rows. */
    public Batch(long rows) {
        int words = (int) Math.max(1, (Math.min(rows, ROWS) + 63) >>> 6);
        values = new long[64 * words];
        missing = new long[words];
    }

    /** Starts a new content of this size, with nothing missing. */
    public void reset(int newSize) {
        size = newSize;
        pool = null;
        packing = Encoding.WIDE;
        if (hasMissing) {
            Arrays.fill(missing, 0);
            hasMissing = false;
        }
    }

    /** Empties it and all its scratch batches, and returns about how many bytes they take. */
    long clear() {
        hasMissing = true;
        reset(0);
        long bytes = 2L * Long.BYTES * values.length + (texts == null ? 0 : texts.bytes().length);
        for (Batch child : children) {
            bytes += child.clear();
        }
        return bytes + (spare == null ? 0 : spare.clear());
    }

    /** How many words of a bit mask the rows take. */
    public int words() {
        return (size + 63) >>> 6;
    }

    public double doubleAt(int row) {
        return longBitsToDouble(values[row]);
    }

    public void setDouble(int row, double value) {
        values[row] = doubleToRawLongBits(value);
    }

    public boolean isMissing(int row) {
        return (missing[row >>> 6] >>> row & 1) != 0;
    }

    /** The first missing row from one on, or else the end. */
    public int nextMissing(int from, int end) {
        for (int row = from; hasMissing && row < end; row = (row | 63) + 1) {
            long bits = missing[row >>> 6] >>> row;
            if (bits != 0) {
                return Math.min(end, row + Long.numberOfTrailingZeros(bits));
            }
        }
        return end;
    }

    public void setMissing(int row) {
        missing[row >>> 6] |= 1L << row;
        hasMissing = true;
    }

    /** Makes missing every row that is missing in the other batch. */
    public void addMissing(Batch other) {
        if (other.hasMissing) {
            hasMissing = true;
            for (int word = 0; word < words(); word++) {
                missing[word] |= other.missing[word];
            }
        }
    }

    public int missingCount() {
        int count = 0;
        for (int word = 0; hasMissing && word < words(); word++) {
            count += Long.bitCount(missing[word]);
        }
        return count;
    }

    /** Gives missing rows a value that a loop can use without looking at the mask. They stay missing. */
    public void fillMissing(long value) {
        if (missingCount() > size / 8) {
            masks().fill(missing, words(), value, values);
            return;
        }
        for (int word = 0; hasMissing && word < words(); word++) {
            for (long bits = missing[word]; bits != 0; bits &= bits - 1) {
                values[64 * word + Long.numberOfTrailingZeros(bits)] = value;
            }
        }
    }

    /** Turns missing rows into present ones of this value. */
    public void replaceMissing(long value) {
        fillMissing(value);
        Arrays.fill(missing, 0);
        hasMissing = false;
    }

    /** Sets or clears the bits of the missing rows in a mask. */
    public void decideMissing(long[] mask, boolean set) {
        for (int word = 0; hasMissing && word < words(); word++) {
            mask[word] = set ? mask[word] | missing[word] : mask[word] & ~missing[word];
        }
    }

    /** Clears the bits of a mask that lie past the last row. */
    public void clipMask(long[] mask) {
        if ((size & 63) != 0) {
            mask[size >>> 6] &= (1L << size) - 1;
        }
    }

    public void setAllMissing() {
        Arrays.fill(missing, 0, words(), -1L);
        clipMask(missing);
        hasMissing = true;
    }

    /** Copies values, or text codes, with their missing marks. */
    public void copyFrom(Batch other) {
        reset(other.size);
        System.arraycopy(other.values, 0, values, 0, size);
        addMissing(other);
        pool = other.pool;
    }

    /** The text of each row, by row number. That of a missing row is unspecified. */
    public TextBuffer texts() {
        TextBuffer buffer = textBuffer();
        if (pool != null) {
            pool.load(this, buffer);
        }
        return buffer;
    }

    /** An empty buffer, to which the caller adds one entry for each row. */
    public TextBuffer newTexts() {
        pool = null;
        TextBuffer buffer = textBuffer();
        buffer.clear();
        return buffer;
    }

    /** A scratch batch of the same capacity, the same one for the same index. */
    public Batch child(int index) {
        while (children.size() <= index) {
            children.add(new Batch(values.length));
        }
        return children.get(index);
    }

    /** A scratch batch for reading this one piece by piece. Unlike the children, it is no caller's to keep values in. */
    public Batch spare() {
        if (spare == null) {
            spare = new Batch(values.length);
        }
        return spare;
    }

    public Shares shares() {
        if (shares == null) {
            shares = new Shares(values.length);
        }
        return shares;
    }

    /** Gives missing rows the value of a present one. Returns false if there is none. */
    public boolean fillMissingAlike() {
        int first = 0;
        while (first < size && isMissing(first)) {
            first++;
        }
        if (first < size) {
            fillMissing(values[first]);
        }
        return first < size;
    }

    /** Whether all values, which must not be negative, lie from one number up to another. */
    public boolean isWithin(long from, long to) {
        long[] all = values;
        long signs = 0;
        for (int i = 0, count = size; i < count; i++) {
            signs |= (all[i] - from) | (to - 1 - all[i]);
        }
        return signs >= 0;
    }

    /** Adds a number to every value. */
    public void add(long offset) {
        long[] all = values;
        for (int i = 0, count = offset == 0 ? 0 : size; i < count; i++) {
            all[i] += offset;
        }
    }

    /** Room for the values as doubles. The JIT vectorizes arithmetic on these, but not on the bits in {@link #values}. */
    public double[] doubles() {
        if (doubles == null) {
            doubles = new double[values.length];
        }
        return doubles;
    }

    /** Puts the bits of the {@link #doubles} in the values. */
    public void adoptDoubles() {
        MemorySegment.copy(doubles(), 0, MemorySegment.ofArray(values), JAVA_DOUBLE, 0, size);
    }

    /** Sets the bits of the values from {@code low} to {@code high}, however they are packed. */
    public void within(long low, long high, long[] mask) {
        long least = Math.max(low, packing.least());
        long greatest = Math.min(high, packing.greatest());
        if (least > greatest) {
            Arrays.fill(mask, 0, words(), 0);
        } else if (packing.width() == Long.BYTES) {
            masks().within(values, words(), low, high, mask);
        } else {
            masks().narrowWithin(
                            values, packing.width(), words(), least - packing.base(), greatest - packing.base(), mask);
        }
    }

    /** The comparisons for rows of this batch. */
    public Masks masks() {
        if (masks == null) {
            masks = new Masks(values.length);
        }
        return masks;
    }

    /** Where the stretch of equal values ends that starts at a row. It ignores which are missing. */
    public int stretchEnd(int from) {
        int length = Arrays.mismatch(values, from, size - 1, values, from + 1, size);
        return length < 0 ? size : from + length + 1;
    }

    private TextBuffer textBuffer() {
        if (texts == null) {
            texts = new TextBuffer();
        }
        return texts;
    }

    byte[] bytes() {
        if (bytes == null) {
            bytes = new byte[values.length];
        }
        return bytes;
    }

    short[] shorts() {
        if (shorts == null) {
            shorts = new short[values.length];
        }
        return shorts;
    }

    int[] ints() {
        if (ints == null) {
            ints = new int[values.length];
        }
        return ints;
    }
}
