package furrow.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * Stores each value as its signed distance from {@code base}, in 1, 2, 4 or 8 bytes.
 *
 * @param places for doubles in fewer than 8 bytes, the decimal place that the values count: see {@link Places}
 */
public record Encoding(int width, long base, int places) {
    public static final Encoding WIDE = new Encoding(8, 0);

    private static final int CACHE_LINE = 64;
    private static final int CACHED_BYTES = 1 << 21;

    public Encoding(int width, long base) {
        this(width, base, 0);
    }

    /** Whether values of this type are doubles that are stored as counts. */
    public boolean counts(DataType type) {
        return type.isDouble() && width < Long.BYTES;
    }

    /** The narrowest encoding for values of this type within these bounds. */
    public static Encoding of(DataType type, @Nullable Bounds bounds) {
        if (bounds == null || type.isDouble()) {
            return WIDE;
        }
        long span = bounds.isEmpty() ? 0 : bounds.max() - bounds.min();
        for (int width = 1; width < 8; width *= 2) {
            if (span >>> (8 * width) == 0) {
                return new Encoding(width, bounds.min() + (1L << (8 * width - 1)));
            }
        }
        return WIDE;
    }

    /** The least value that it can hold. */
    long least() {
        return width == Long.BYTES ? Long.MIN_VALUE : base - (1L << (8 * width - 1));
    }

    long greatest() {
        return width == Long.BYTES ? Long.MAX_VALUE : base + (1L << (8 * width - 1)) - 1;
    }

    /** Writes the values of a batch at a row of the target. */
    public void pack(Batch batch, MemorySegment target, long row) {
        int size = batch.size;
        switch (width) {
            case 1 -> MemorySegment.copy(narrow(batch.values, batch.bytes(), size), 0, target, JAVA_BYTE, row, size);
            case 2 ->
                MemorySegment.copy(
                        narrow(batch.values, batch.shorts(), size), 0, target, JAVA_SHORT_UNALIGNED, 2 * row, size);
            case 4 ->
                MemorySegment.copy(
                        narrow(batch.values, batch.ints(), size), 0, target, JAVA_INT_UNALIGNED, 4 * row, size);
            default -> MemorySegment.copy(batch.values, 0, target, JAVA_LONG_UNALIGNED, 8 * row, size);
        }
    }

    /** Fills the values of a batch from a row of the source. */
    public void unpack(MemorySegment source, long row, Batch out) {
        int size = out.size;
        switch (width) {
            case 1 -> widen(load(source, row, JAVA_BYTE, out.bytes(), size), out.values, size);
            case 2 -> widen(load(source, row, JAVA_SHORT_UNALIGNED, out.shorts(), size), out.values, size);
            case 4 -> widen(load(source, row, JAVA_INT_UNALIGNED, out.ints(), size), out.values, size);
            default -> load(source, row, JAVA_LONG_UNALIGNED, out.values, size);
        }
    }

    /** Fills the doubles of a batch from a row of the source, which holds their counts or their bits. */
    void unpackDoubles(MemorySegment source, long row, Batch out) {
        int size = out.size;
        double factor = Places.factor(places);
        switch (width) {
            case 1 -> divide(load(source, row, JAVA_BYTE, out.bytes(), size), factor, out.doubles(), size);
            case 2 -> divide(load(source, row, JAVA_SHORT_UNALIGNED, out.shorts(), size), factor, out.doubles(), size);
            case 4 -> divide(load(source, row, JAVA_INT_UNALIGNED, out.ints(), size), factor, out.doubles(), size);
            default -> load(source, row, JAVA_DOUBLE_UNALIGNED, out.doubles(), size);
        }
    }

    /** Fills the array of a batch with the bytes of its rows, unless the range of the encoding wraps around. */
    void copyPacked(MemorySegment source, long row, Batch out) {
        if (least() > greatest()) {
            unpack(source, row, out);
        } else {
            MemorySegment.copy(source, width * row, MemorySegment.ofArray(out.values), 0, (long) width * out.size);
            out.packing = this;
        }
    }

    /** Loops work on a copy, because a vector instruction that faults on a mapping kills the process, while a copy only throws. */
    private <A> A load(MemorySegment source, long row, ValueLayout layout, A array, int size) {
        MemorySegment.copy(source, layout, width * row, array, 0, size);
        return array;
    }

    /** Replaces row numbers by the values at those rows. */
    void gather(MemorySegment source, Batch batch) {
        long[] rows = batch.values;
        int size = batch.size;
        prefetch(source, batch);
        switch (width) {
            case 1 -> gatherBytes(source, rows, size);
            case 2 -> gatherShorts(source, rows, size);
            case 4 -> gatherInts(source, rows, size);
            default -> take(source, rows, rows, size);
        }
    }

    /** Copies the values at some rows to a row of the target, without widening them. */
    void take(MemorySegment source, Batch rows, MemorySegment target, long row) {
        int size = rows.size;
        prefetch(source, rows);
        switch (width) {
            case 1 ->
                MemorySegment.copy(take(source, rows.values, rows.bytes(), size), 0, target, JAVA_BYTE, row, size);
            case 2 ->
                MemorySegment.copy(
                        take(source, rows.values, rows.shorts(), size), 0, target, JAVA_SHORT_UNALIGNED, 2 * row, size);
            case 4 ->
                MemorySegment.copy(
                        take(source, rows.values, rows.ints(), size), 0, target, JAVA_INT_UNALIGNED, 4 * row, size);
            default ->
                MemorySegment.copy(
                        take(source, rows.values, rows.child(0).values, size),
                        0,
                        target,
                        JAVA_LONG_UNALIGNED,
                        8 * row,
                        size);
        }
    }

    /** The rows that a filter kept lie close together. Memory streams their stretch faster than it answers for each. */
    private void prefetch(MemorySegment source, Batch rows) {
        if (rows.size > 1 && source.byteSize() > CACHED_BYTES) {
            long first = rows.values[0] * width;
            long lines = (rows.values[rows.size - 1] * width - first) / CACHE_LINE;
            // The sum is kept only so that the reading is not optimized away.
            rows.bytes()[0] = lines <= rows.size ? touch(source, first, (int) Math.max(0, lines)) : 0;
        }
    }

    private static byte touch(MemorySegment source, long first, int lines) {
        int sum = 0;
        for (int line = 0; line < lines; line++) {
            sum += source.get(JAVA_BYTE, first + (long) CACHE_LINE * line);
        }
        return (byte) sum;
    }

    private static byte[] take(MemorySegment source, long[] rows, byte[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = source.get(JAVA_BYTE, rows[i]);
        }
        return to;
    }

    private static short[] take(MemorySegment source, long[] rows, short[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = source.get(JAVA_SHORT_UNALIGNED, 2 * rows[i]);
        }
        return to;
    }

    private static int[] take(MemorySegment source, long[] rows, int[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = source.get(JAVA_INT_UNALIGNED, 4 * rows[i]);
        }
        return to;
    }

    private static long[] take(MemorySegment source, long[] rows, long[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = source.get(JAVA_LONG_UNALIGNED, 8 * rows[i]);
        }
        return to;
    }

    long get(MemorySegment source, long row) {
        return switch (width) {
            case 1 -> base + source.get(JAVA_BYTE, row);
            case 2 -> base + source.get(JAVA_SHORT_UNALIGNED, 2 * row);
            case 4 -> base + source.get(JAVA_INT_UNALIGNED, 4 * row);
            default -> source.get(JAVA_LONG_UNALIGNED, 8 * row);
        };
    }

    private void gatherBytes(MemorySegment source, long[] rows, int size) {
        for (int i = 0; i < size; i++) {
            rows[i] = base + source.get(JAVA_BYTE, rows[i]);
        }
    }

    private void gatherShorts(MemorySegment source, long[] rows, int size) {
        for (int i = 0; i < size; i++) {
            rows[i] = base + source.get(JAVA_SHORT_UNALIGNED, 2 * rows[i]);
        }
    }

    private void gatherInts(MemorySegment source, long[] rows, int size) {
        for (int i = 0; i < size; i++) {
            rows[i] = base + source.get(JAVA_INT_UNALIGNED, 4 * rows[i]);
        }
    }

    private void widen(byte[] from, long[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = base + from[i];
        }
    }

    private void widen(short[] from, long[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = base + from[i];
        }
    }

    private void widen(int[] from, long[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = base + from[i];
        }
    }

    private void divide(byte[] from, double factor, double[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = (double) (base + from[i]) / factor;
        }
    }

    private void divide(short[] from, double factor, double[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = (double) (base + from[i]) / factor;
        }
    }

    private void divide(int[] from, double factor, double[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = (double) (base + from[i]) / factor;
        }
    }

    private byte[] narrow(long[] from, byte[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = (byte) (from[i] - base);
        }
        return to;
    }

    private short[] narrow(long[] from, short[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = (short) (from[i] - base);
        }
        return to;
    }

    private int[] narrow(long[] from, int[] to, int size) {
        for (int i = 0; i < size; i++) {
            to[i] = (int) (from[i] - base);
        }
        return to;
    }
}
