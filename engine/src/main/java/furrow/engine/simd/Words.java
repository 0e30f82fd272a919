package furrow.engine.simd;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Treats a {@code long} as a vector of eight bytes. Arrays need eight spare bytes after what is read. */
public final class Words {
    /** Times a byte, it gives eight copies of that byte. */
    public static final long ONES = 0x0101010101010101L;

    static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = 0x7F * ONES;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final long[] TENS = new long[19];

    static {
        TENS[0] = 1;
        for (int i = 1; i < TENS.length; i++) {
            TENS[i] = 10 * TENS[i - 1];
        }
    }

    private Words() {}

    public static long powerOfTen(int exponent) {
        return TENS[exponent];
    }

    /** Eight bytes, the first of them lowest. */
    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    public static void put(byte[] bytes, int index, long word) {
        LONGS.set(bytes, index, word);
    }

    /** At most so many bytes of a word, and then zeros. */
    public static long first(long word, int count) {
        int bits = 4 * Math.min(Long.BYTES, count);
        return word & ~(-1L << bits << bits);
    }

    /** The high bit of each byte that is zero. */
    public static long zeros(long word) {
        return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
    }

    /** Which byte is the first to equal a character, or 8. */
    public static int indexOf(long word, int character) {
        return Long.numberOfTrailingZeros(zeros(word ^ (character * ONES))) >>> 3;
    }

    /** Each bit tells whether an odd number of bits are set up to and including it. */
    public static long runningParity(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }

    /** The value of the first 1 to 8 bytes as decimal digits, or -1 if one is not a digit. */
    public static long digits(long word, int count) {
        long digits = alignDigits(word, count);
        return nonDigits(digits) != 0 ? -1 : decimal(digits);
    }

    /** The first 1 to 8 bytes as digit values, padded to eight with leading zeros. */
    public static long alignDigits(long word, int count) {
        return (word ^ ('0' * ONES)) << (-8 * count);
    }

    /** Zero if no byte is above 9. */
    public static long nonDigits(long digits) {
        return ((digits + 0x76 * ONES) | digits) & HIGH_BITS;
    }

    /** The number that eight digit values spell. */
    public static long decimal(long digits) {
        long pairs = ((digits * 2561) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * 6553601) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * 42949672960001L) >>> 32;
    }

    /** The eight digits of a number below 100,000,000, as text. Each step halves all groups of digits at once. */
    public static long spell(long number) {
        long high = (number * 109_951_163) >>> 40;
        long fours = high | (number - 10_000 * high) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - 100 * hundreds) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return (tens | (pairs - 10 * tens) << 8) + '0' * ONES;
    }

    /** Where the first control character or one of two others is, or else {@code to}. */
    public static int findControlOr(byte[] bytes, int from, int to, int one, int other) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = at(bytes, at);
            long found = zeros(word & (0xE0 * ONES)) | zeros(word ^ (one * ONES)) | zeros(word ^ (other * ONES));
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }

    /** Where the first byte with its high bit set is, or else {@code to}. */
    public static int findBeyondAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long found = at(bytes, at) & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }

    /** Whether no byte has its high bit set. It needs no spare bytes. */
    public static boolean isAscii(byte[] bytes, int from, int to) {
        long all = 0;
        int words = (to - from) / Long.BYTES;
        for (int word = 0; word < words; word++) {
            all |= at(bytes, from + Long.BYTES * word);
        }
        int at = from + Long.BYTES * words;
        for (; at < to; at++) {
            all |= bytes[at];
        }
        return (all & HIGH_BITS) == 0;
    }

    /**
     * Copies the words of a text that are not ASCII, each with the word after it, and returns how many bytes that makes.
     * The copy is valid UTF-8 just if the text is.
     */
    public static int dropAscii(byte[] bytes, int from, int to, byte[] kept) {
        int length = 0;
        int at = from;
        long previous = 0;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = at(bytes, at);
            long high = (word | (previous & Long.MIN_VALUE)) & HIGH_BITS;
            put(kept, length, word);
            length += (int) ((high | -high) >>> 63) * Long.BYTES;
            previous = word;
        }
        System.arraycopy(bytes, at, kept, length, to - at);
        return length + to - at;
    }

    /** Changes the case of the 26 letters from the given one on, in UTF-8. It also writes the spare bytes. */
    public static void flipCase(byte[] bytes, int length, char first) {
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = at(bytes, at);
            long low = word & LOW_BITS;
            long letters = (low + (0x80 - first) * ONES) & ~(low + (0x80 - 26 - first) * ONES) & ~word & HIGH_BITS;
            put(bytes, at, word ^ (letters >>> 2));
        }
    }

    /** Packs 64 bytes that are each 0 or 1, the first of them lowest. */
    static long lowBits(byte[] flags, int from) {
        long bits = 0;
        for (int eight = 0; eight < 64; eight += 8) {
            bits |= (at(flags, from + eight) * 0x0102_0408_1020_4080L) >>> 56 << eight;
        }
        return bits;
    }
}
