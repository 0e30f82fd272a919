package furrow.engine.simd;

import java.util.Arrays;

/**
 * Finds some bytes among others. One vectorized pass marks the places where their first, middle and last byte fit, and only
 * those are compared in full.
 */
public final class Needle {
    private static final int MARKED_BYTES = 3;
    private static final int WORDS_A_TURN = 2048;

    private final byte[] needle;
    private final byte[] text;

    /** A bit for each place, and then a spare word. */
    private final byte[] marks;

    /** Prepares to search the first bytes of a text, which has eight spare ones after them. */
    public Needle(byte[] needle, byte[] text, int length) {
        this.needle = needle;
        this.text = text;
        int words = Math.ceilDiv(Math.max(0, length - needle.length + 1), Long.BYTES);
        marks = new byte[words + Long.BYTES];
        if (needle.length == 0) {
            Arrays.fill(marks, (byte) -1);
            return;
        }
        // The JIT does not vectorize a loop from bytes to bytes, since they might overlap.
        long[] wide = new long[Math.min(words, WORDS_A_TURN)];
        int last = needle.length - 1;
        for (int done = 0, count; done < words; done += count) {
            count = Math.min(wide.length, words - done);
            mark(text, Long.BYTES * done, copies(0), last / 2, copies(last / 2), last, copies(last), wide, count);
            narrow(wide, marks, done, count);
        }
    }

    private static void narrow(long[] from, byte[] to, int at, int count) {
        for (int i = 0; i < count; i++) {
            to[at + i] = (byte) from[i];
        }
    }

    private long copies(int index) {
        return (needle[index] & 0xFFL) * Words.ONES;
    }

    private static void mark(
            byte[] text, int at, long firsts, int middle, long middles, int last, long lasts, long[] marks, int count) {
        int atMiddle = at + middle;
        int atLast = at + last;
        for (int i = 0; i < count; i++) {
            long differences = (Words.at(text, at + 8 * i) ^ firsts)
                    | (Words.at(text, atMiddle + 8 * i) ^ middles)
                    | (Words.at(text, atLast + 8 * i) ^ lasts);
            marks[i] = (Words.zeros(differences) * 0x0002_0408_1020_4081L) >>> 56;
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
