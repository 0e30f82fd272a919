package furrow.engine.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.column.TextBuffer;
import furrow.engine.simd.Words;
import java.util.Arrays;

/** One text of a buffer as one byte of an {@link Alphabet} for each character. It may be read only so many times over. */
final class Symbols implements CharSequence {
    private static final int READS_A_SYMBOL = 64;

    private final Alphabet alphabet;
    private final TextBuffer texts;
    private final boolean allAscii;
    private byte[] recoded = new byte[0];
    private int[] places = new int[1];
    private boolean ascii;
    private byte[] bytes;
    private int origin;
    private int length;
    private long readsLeft;

    /** A search has read its text so often that a slower one, which reads it once, will be done sooner. */
    static final class Spent extends RuntimeException {
        private static final long serialVersionUID = 1;

        Spent() {
            super(null, null, false, false);
        }
    }

    Symbols(Alphabet alphabet, TextBuffer texts) {
        this.alphabet = alphabet;
        this.texts = texts;
        allAscii = texts.isAscii();
        bytes = texts.bytes();
    }

    /** Turns to a row, and tells whether each of its characters has a symbol. */
    boolean load(int row) {
        bytes = texts.bytes();
        origin = texts.start(row);
        length = texts.length(row);
        readsLeft = READS_A_SYMBOL * (length + 1L);
        ascii = allAscii || Words.isAscii(bytes, origin, origin + length);
        return ascii || recode(texts.string(row), texts.end(row));
    }

    private boolean recode(String text, int end) {
        if (recoded.length < text.length()) {
            recoded = new byte[2 * text.length()];
            places = new int[recoded.length + 1];
        }
        places[0] = origin;
        bytes = recoded;
        origin = 0;
        length = 0;
        for (int at = 0, character; at < text.length(); at += Character.charCount(character)) {
            character = text.codePointAt(at);
            int symbol = alphabet.symbolOf(character);
            if (symbol == Alphabet.NONE) {
                return false;
            }
            recoded[length++] = (byte) symbol;
            places[length] = texts.nextCharacter(places[length - 1], end);
        }
        return true;
    }

    /** The array that holds the symbols, from {@link #origin} on. Its reader must {@link #spend}. */
    byte[] bytes() {
        return bytes;
    }

    int origin() {
        return origin;
    }

    void spend(int reads) {
        readsLeft -= reads;
        if (readsLeft < 0) {
            throw new Spent();
        }
    }

    /** Where the character of a symbol starts in the buffer; -1 stays -1. */
    int placeOf(int index) {
        return index < 0 ? -1 : ascii ? origin + index : places[index];
    }

    int indexAt(int place) {
        return ascii ? place - origin : Arrays.binarySearch(places, 0, length + 1, place);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        spend(1);
        return (char) (bytes[origin + index] & 0xFF);
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return new String(bytes, origin + from, to - from, ISO_8859_1);
    }

    @Override
    public String toString() {
        return subSequence(0, length).toString();
    }
}
