package furrow.engine.simd;

import java.util.stream.LongStream;

/**
 * Comparisons that give one bit a row, for one thread. Each works on whole words of 64 rows, so the arrays must be that
 * long, and the bits past the last row are arbitrary. A mask may overwrite the values that it is made from.
 *
 * <p>A long loop without branches, which the JIT turns into vector instructions, writes a byte for each row. A second
 * one packs those. The Vector API would be a little faster, but costs a tenth of a second for each method before it is
 * compiled.
 */
public final class Masks {
    private static final long INFINITY = 0x7FF0_0000_0000_0000L;

    private static final long[] FLAGS_OF_BYTE =
            LongStream.range(0, 256).map(bits -> Long.expand(bits, Words.ONES)).toArray();

    private final byte[] flags;

    /** For up to so many rows, a multiple of 64. */
    public Masks(int rows) {
        flags = new byte[rows];
    }

    /** Sets the bits of the values from {@code low} to {@code high}, where {@code low <= high}. */
    public void within(long[] values, int words, long low, long high, long[] mask) {
        flagOutside(values, 64 * words, 0, low, high, flags);
        pack(words, -1, mask);
    }

    /** Like {@link #within}, for values of 1, 2 or 4 bytes that lie side by side, and limits that fit them. */
    public void narrowWithin(long[] packed, int width, int words, long low, long high, long[] mask) {
        int bits = Byte.SIZE * width;
        int lanes = Long.BYTES / width;
        long ones = Long.divideUnsigned(-1, (1L << bits) - 1);
        long gatherer = 0;
        for (int lane = 0; lane < lanes; lane++) {
            gatherer |= 1L << (Long.SIZE - lanes + lane - bits * lane - (bits - 1));
        }
        long lows = (low & ((1L << bits) - 1)) * ones;
        flagLanes(packed, 8 * width * words, lows, (high - low) * ones, ones << (bits - 1), gatherer, flags);
        if (width == 1) {
            for (int word = 0; word < words; word++) {
                mask[word] = Words.at(flags, 8 * word);
            }
        } else {
            packHighBits(width, words, mask);
        }
    }

    /** Like {@link #within}, for the bits of doubles. Those of a negative one are flipped first, but for its sign. */
    public void doublesWithin(long[] values, int words, long low, long high, long[] mask) {
        flagOutside(values, 64 * words, Long.MAX_VALUE, low, high, flags);
        pack(words, -1, mask);
    }

    /** Sets the bits of the rows where left is less than right. */
    public void less(long[] left, long[] right, int words, long[] mask) {
        flagLess(left, right, 64 * words, flags);
        pack(words, 0, mask);
    }

    /** Sets the bits of the rows where left equals right. */
    public void equal(long[] left, long[] right, int words, long[] mask) {
        flagDifferent(left, right, 64 * words, flags);
        pack(words, -1, mask);
    }

    /** Sets the bits of the rows whose value, which must lie within the set, is the number of one of its bits. */
    public void among(long[] values, int words, long[] set, long[] mask) {
        flagMembers(values, 64 * words, set, flags);
        pack(words, 0, mask);
    }

    /** Tells whether some row holds the bits of a NaN, and only then writes the mask of those rows. */
    public boolean notANumber(long[] doubles, int words, long[] mask) {
        long any = 0;
        for (int i = 0, size = 64 * words; i < size; i++) {
            any |= INFINITY - (doubles[i] & Long.MAX_VALUE);
        }
        if (any < 0) {
            flagOutside(doubles, 64 * words, Long.MAX_VALUE, ~INFINITY, INFINITY, flags);
            pack(words, 0, mask);
        }
        return any < 0;
    }

    /** Writes 0 or 1 for each bit of a mask. */
    public void expand(long[] mask, int words, long[] values) {
        unpack(mask, words);
        widen(flags, 64 * words, values);
    }

    /** Gives the rows of a mask one value. */
    public void fill(long[] mask, int words, long value, long[] values) {
        unpack(mask, words);
        fill(flags, 64 * words, value, values);
    }

    private static void fill(byte[] flags, int size, long value, long[] values) {
        for (int i = 0; i < size; i++) {
            values[i] ^= (values[i] ^ value) & -(long) flags[i];
        }
    }

    private void unpack(long[] mask, int words) {
        for (int word = 0; word < words; word++) {
            for (int eight = 0; eight < 64; eight += 8) {
                Words.put(flags, 64 * word + eight, FLAGS_OF_BYTE[(int) (mask[word] >>> eight) & 0xFF]);
            }
        }
    }

    private static void widen(byte[] flags, int size, long[] values) {
        for (int i = 0; i < size; i++) {
            values[i] = flags[i];
        }
    }

    private static void flagOutside(long[] values, int size, long flip, long low, long high, byte[] flags) {
        for (int i = 0; i < size; i++) {
            long value = values[i] ^ ((values[i] >> 63) & flip);
            flags[i] = oneUnlessZero(Math.min(Math.max(value, low), high) ^ value);
        }
    }

    /**
     * Each long has lanes, whose top bits are given. A lane passes if its distance from the low limit, without sign, is at most
     * the span. One product then moves the answers of all lanes to the top of the long, and so of its flag.
     */
    private static void flagLanes(
            long[] packed, int size, long lows, long spans, long tops, long gatherer, byte[] flags) {
        for (int i = 0; i < size; i++) {
            long distance = ((packed[i] | tops) - (lows & ~tops)) ^ (~(packed[i] ^ lows) & tops);
            long restFits = (spans | tops) - (distance & ~tops);
            long passed = ((~distance & spans) | (~(distance ^ spans) & restFits)) & tops;
            flags[i] = (byte) ((passed * gatherer) >>> 56);
        }
    }

    /** Packs flags that hold 4 or 2 rows each. */
    private void packHighBits(int width, int words, long[] mask) {
        long used = (width == 2 ? 0xF0 : 0xC0) * Words.ONES;
        for (int word = 0; word < words; word++) {
            int at = 8 * width * word;
            long first = Long.compress(Words.at(flags, at), used);
            long second = Long.compress(Words.at(flags, at + 8), used);
            mask[word] = width == 2
                    ? first | second << 32
                    : first
                            | second << 16
                            | Long.compress(Words.at(flags, at + 16), used) << 32
                            | Long.compress(Words.at(flags, at + 24), used) << 48;
        }
    }

    private static void flagMembers(long[] values, int size, long[] set, byte[] flags) {
        for (int i = 0; i < size; i++) {
            flags[i] = (byte) (set[(int) values[i] >>> 6] >>> values[i] & 1);
        }
    }

    private static void flagLess(long[] left, long[] right, int size, byte[] flags) {
        for (int i = 0; i < size; i++) {
            flags[i] = oneUnlessZero(Math.max(left[i], right[i]) ^ left[i]);
        }
    }

    private static void flagDifferent(long[] left, long[] right, int size, byte[] flags) {
        for (int i = 0; i < size; i++) {
            flags[i] = oneUnlessZero(left[i] ^ right[i]);
        }
    }

    private static byte oneUnlessZero(long value) {
        return (byte) ((value | -value) >>> 63);
    }

    private void pack(int words, long flip, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = Words.lowBits(flags, 64 * word) ^ flip;
        }
    }
}
