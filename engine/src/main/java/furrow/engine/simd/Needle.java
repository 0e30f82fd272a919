package furrow.engine.simd;

import java.util.Arrays;

/**
 * Finds some bytes among others. One vectorized pass marks the places where their first, middle and last byte fit, and only
 * those are compared in full.
 */
public final class Needle {
    private static final int MARKED_BYTES = 3;

    private final byte[] needle;
    private final byte[] text;

    /** A bit for each of eight places. They are no bytes, or the JIT would fear that writing them changes the text. */
    private final char[] marks;

    /** Prepares to search the first bytes of a text, which has eight spare ones after them. */
    public Needle(byte[] needle, byte[] text, int length) {
        this.needle = needle;
        this.text = text;
        marks = new char[Math.ceilDiv(Math.max(0, length - needle.length + 1), Long.BYTES)];
        if (needle.length == 0) {
            Arrays.fill(marks, (char) 0xFF);
        } else {
            int last = needle.length - 1;
            mark(text, copies(0), last / 2, copies(last / 2), last, copies(last), marks);
        }
    }

    private long copies(int index) {
        return (needle[index] & 0xFFL) * Words.ONES;
    }

    private static void mark(byte[] text, long firsts, int middle, long middles, int last, long lasts, char[] marks) {
        for (int i = 0; i < marks.length; i++) {
            long differences = (Words.at(text, 8 * i) ^ firsts)
                    | (Words.at(text, 8 * i + middle) ^ middles)
                    | (Words.at(text, 8 * i + last) ^ lasts);
            marks[i] = (char) ((Words.zeros(differences) * 0x0002_0408_1020_4081L) >>> 56);
        }
    }

    public int length() {
        return needle.length;
    }

    /** Where the first match starts that lies wholly between two places, or -1. */
    public int find(int from, int to) {
        int last = to - needle.length;
        for (int word = from >>> 3, skipped = from & 7; word <= last >> 3; word++, skipped = 0) {
            for (int bits = marks[word] >>> skipped << skipped; bits != 0; bits &= bits - 1) {
                int at = 8 * word + Integer.numberOfTrailingZeros(bits);
                if (at > last) {
                    return -1;
                }
                if (needle.length <= MARKED_BYTES
                        || Arrays.equals(text, at, at + needle.length, needle, 0, needle.length)) {
                    return at;
                }
            }
        }
        return -1;
    }
}
