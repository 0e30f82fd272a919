package furrow.engine.simd;

/**
 * Finds the structure of delimited text: one bit a byte for separators, and one for events, which are quotes and
 * line ends. The separator and the quote are ASCII. The text array must reach the end of the last 64-byte word.
 */
public class StructureMasks {
    private static final int WORDS_A_CALL = 32;
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private static final long LOW_BITS = ~Words.HIGH_BITS;
    private static final long TOP_BYTE = 0xFFL << 56;

    final byte separator;
    final byte quote;

    StructureMasks(byte separator, byte quote) {
        this.separator = separator;
        this.quote = quote;
    }

    /** Works on eight bytes at a time, and is quick from the start. */
    public static StructureMasks narrow(byte separator, byte quote) {
        return new StructureMasks(separator, quote);
    }

    /** Works on whole vectors. It is the faster one once compiled, but very slow until then. */
    public static StructureMasks wide(byte separator, byte quote) {
        return VectorStructureMasks.create(separator, quote);
    }

    /** Fills the first words of both masks, and tells whether all of their bytes are ASCII. */
    public final boolean find(byte[] text, int words, long[] separators, long[] events) {
        boolean ascii = true;
        // Many short calls get compiled sooner than one long one.
        for (int word = 0; word < words; word += WORDS_A_CALL) {
            ascii &= findSome(text, word, Math.min(words, word + WORDS_A_CALL), separators, events);
        }
        return ascii;
    }

    boolean findSome(byte[] text, int firstWord, int endWord, long[] separators, long[] events) {
        long seen = 0;
        for (int word = firstWord; word < endWord; word++) {
            seen |= findWord(text, word, separators, events);
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    private long findWord(byte[] text, int word, long[] separators, long[] events) {
        long separatorBytes = separator * Words.ONES;
        long quoteBytes = quote * Words.ONES;
        long separatorBits = 0;
        long eventBits = 0;
        long seen = 0;
        for (int at = 0; at < 64; at += 8) {
            long bytes = Words.at(text, 64 * word + at);
            // Adding 127 to seven bits sets the eighth unless they are all zero.
            long low = bytes & LOW_BITS;
            long noSeparator = (low ^ separatorBytes) + LOW_BITS;
            long noEvent = ((low ^ quoteBytes) + LOW_BITS)
                    & ((low ^ ('\n' * Words.ONES)) + LOW_BITS)
                    & ((low ^ ('\r' * Words.ONES)) + LOW_BITS);
            long ascii = ~bytes & Words.HIGH_BITS;
            separatorBits = separatorBits >>> 8 | ((~noSeparator & ascii) * GATHER_HIGH_BITS & TOP_BYTE);
            eventBits = eventBits >>> 8 | ((~noEvent & ascii) * GATHER_HIGH_BITS & TOP_BYTE);
            seen |= bytes;
        }
        separators[word] = separatorBits;
        events[word] = eventBits;
        return seen;
    }
}
