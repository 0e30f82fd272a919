package furrow.engine.simd;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Finds the structure of delimited text: one bit a byte for separators, and one for events, which are quotes and
 * line ends. A quote has both bits. The separator and the quote are ASCII. The text array must reach the end of the
 * last 64-byte word.
 *
 * <p>The compiler turns these short loops into vector instructions. The Vector API would take longer to compile than
 * it saves on gigabytes of text.
 */
public final class StructureMasks {
    private static final int WORDS_A_CALL = 256;
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private static final long LOW_BITS = ~Words.HIGH_BITS;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final long separatorBytes;
    private final long quoteBytes;

    /** A copy of some text. A loop that reads longs from a byte array is not vectorized. */
    private final long[] eighths = new long[8 * WORDS_A_CALL];

    /** For each eight bytes, their separator bits and, 32 bits higher, their event bits. */
    private final long[] bits = new long[8 * WORDS_A_CALL];

    public StructureMasks(byte separator, byte quote) {
        separatorBytes = separator * Words.ONES;
        quoteBytes = quote * Words.ONES;
    }

    /** Fills the first words of both masks, and tells whether all of their bytes are ASCII. */
    public boolean find(byte[] text, int words, long[] separators, long[] events) {
        boolean ascii = true;
        // Many short calls get compiled sooner than one long one.
        for (int word = 0; word < words; word += WORDS_A_CALL) {
            ascii &= findSome(text, word, Math.min(words, word + WORDS_A_CALL), separators, events);
        }
        return ascii;
    }

    private boolean findSome(byte[] text, int firstWord, int endWord, long[] separators, long[] events) {
        int count = 8 * (endWord - firstWord);
        ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(8 * firstWord, eighths, 0, count);
        long seen = findSeparators(eighths, separatorBytes, quoteBytes, bits, count);
        addEvents(eighths, quoteBytes, bits, count);
        join(bits, firstWord, endWord, separators, events);
        return (seen & Words.HIGH_BITS) == 0;
    }

    /** Returns the union of the text's bits. */
    private static long findSeparators(long[] text, long separators, long quotes, long[] bits, int count) {
        long seen = 0;
        for (int i = 0; i < count; i++) {
            long bytes = text[i];
            bits[i] = gather((differ(bytes, separators) & differ(bytes, quotes)) | bytes);
            seen |= bytes;
        }
        return seen;
    }

    private static void addEvents(long[] text, long quotes, long[] bits, int count) {
        for (int i = 0; i < count; i++) {
            long bytes = text[i];
            long others = differ(bytes, quotes) & differ(bytes, '\n' * Words.ONES) & differ(bytes, '\r' * Words.ONES);
            bits[i] |= gather(others | bytes) << 32;
        }
    }

    /** Sets the high bit of each byte whose other bits differ: adding 127 to seven bits carries unless all are zero. */
    private static long differ(long bytes, long wanted) {
        return ((bytes & LOW_BITS) ^ wanted) + LOW_BITS;
    }

    /** A bit for each byte whose high bit is clear. */
    private static long gather(long bytes) {
        return ((~bytes & Words.HIGH_BITS) * GATHER_HIGH_BITS) >>> 56;
    }

    private static void join(long[] bits, int firstWord, int endWord, long[] separators, long[] events) {
        for (int word = firstWord, at = 0; word < endWord; word++, at += 8) {
            long low = bits[at] | bits[at + 1] << 8 | bits[at + 2] << 16 | bits[at + 3] << 24;
            long high = bits[at + 4] | bits[at + 5] << 8 | bits[at + 6] << 16 | bits[at + 7] << 24;
            separators[word] = (low & LOW_HALF) | high << 32;
            events[word] = low >>> 32 | (high & ~LOW_HALF);
        }
    }
}
