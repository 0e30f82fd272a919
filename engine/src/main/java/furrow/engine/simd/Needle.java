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

    /** A bit for each place, and then a spare word. */
    private final byte[] marks;

    /** Prepares to search the first bytes of a text, which has eight spare ones after them. */
    public Needle(byte[] needle, byte[] text, int length) {
        this.needle = needle;
        this.text = text;
        // These are no bytes, or the JIT would fear that writing them changes the text.
        char[] eights = new char[Math.ceilDiv(Math.max(0, length - needle.length + 1), Long.BYTES)];
        if (needle.length == 0) {
            Arrays.fill(eights, (char) 0xFF);
        } else {
            int last = needle.length - 1;
            mark(text, copies(0), last / 2, copies(last / 2), last, copies(last), eights);
        }
        marks = narrow(eights, new byte[eights.length + Long.BYTES]);
    }

    private static byte[] narrow(char[] from, byte[] to) {
        for (int i = 0; i < from.length; i++) {
            to[i] = (byte) from[i];
        }
        return to;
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
        for (int at = from; at <= last; ) {
            long ahead = Words.at(marks, at >>> 3) >>> (at & 7);
            if (ahead == 0) {
                at = (at & -8) + Long.SIZE;
                continue;
            }
            at += Long.numberOfTrailingZeros(ahead);
            if (at <= last && (needle.length <= MARKED_BYTES || isAt(at))) {
                return at;
            }
            at++;
        }
        return -1;
    }

    private boolean isAt(int at) {
        return Arrays.equals(text, at, at + needle.length, needle, 0, needle.length);
    }
}
