package furrow.engine.simd;

/**
 * Comparisons that give one bit a row. Each works on whole words of 64 rows, so the arrays must be that long, and
 * the bits past the last row are arbitrary.
 *
 * <p>They are loops without branches, which the JIT turns into vector instructions. The Vector API would save about a
 * tenth of a nanosecond a row, but costs a tenth of a second for each method before it is compiled.
 */
public final class Masks {
    private static final long INFINITY = 0x7FF0_0000_0000_0000L;
    private static final long[] BITS = new long[64];

    static {
        for (int bit = 0; bit < 64; bit++) {
            BITS[bit] = 1L << bit;
        }
    }

    private Masks() {}

    /** Sets the bits of the values from {@code low} to {@code high}, where {@code low <= high}. */
    public static void within(long[] values, int words, long low, long high, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = ~outside(values, 64 * word, 0, low, high);
        }
    }

    /** Like {@link #within}, for the bits of doubles. Those of a negative one are flipped first, but for its sign. */
    public static void doublesWithin(long[] values, int words, long low, long high, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = ~outside(values, 64 * word, Long.MAX_VALUE, low, high);
        }
    }

    /** Sets the bits of the rows where left is less than right. */
    public static void less(long[] left, long[] right, int words, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = less(left, right, 64 * word);
        }
    }

    /** Sets the bits of the rows where left equals right. */
    public static void equal(long[] left, long[] right, int words, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = ~different(left, right, 64 * word);
        }
    }

    /** Sets the bits of the rows that hold the bits of a NaN, and tells whether there may be any. */
    public static boolean notANumber(long[] doubles, int words, long[] mask) {
        long any = 0;
        for (int i = 0; i < 64 * words; i++) {
            any |= INFINITY - (doubles[i] & Long.MAX_VALUE);
        }
        for (int word = 0; word < words; word++) {
            mask[word] = any < 0 ? notANumber(doubles, 64 * word) : 0;
        }
        return any < 0;
    }

    private static long outside(long[] values, int from, long flip, long low, long high) {
        long bits = 0;
        for (int i = 0; i < 64; i++) {
            long value = values[from + i] ^ ((values[from + i] >> 63) & flip);
            bits |= onesUnlessZero(Math.min(Math.max(value, low), high) ^ value) & BITS[i];
        }
        return bits;
    }

    private static long less(long[] left, long[] right, int from) {
        long bits = 0;
        for (int i = 0; i < 64; i++) {
            bits |= onesUnlessZero(Math.max(left[from + i], right[from + i]) ^ left[from + i]) & BITS[i];
        }
        return bits;
    }

    private static long different(long[] left, long[] right, int from) {
        long bits = 0;
        for (int i = 0; i < 64; i++) {
            bits |= onesUnlessZero(left[from + i] ^ right[from + i]) & BITS[i];
        }
        return bits;
    }

    private static long notANumber(long[] doubles, int from) {
        long bits = 0;
        for (int i = 0; i < 64; i++) {
            bits |= ((INFINITY - (doubles[from + i] & Long.MAX_VALUE)) >> 63) & BITS[i];
        }
        return bits;
    }

    private static long onesUnlessZero(long value) {
        return (value | -value) >> 63;
    }
}
