package furrow.engine.io.parquet;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import furrow.engine.io.Malformed;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Reads small numbers that are stored as runs of one value and as runs of packed bits, in turn. */
final class Hybrid {
    private static final int GROUP = 8;

    private final MemorySegment bytes;
    private final long end;
    private final int width;
    private long at;
    private long left;
    private long repeated;

    /** The place of the next packed value, in bits; negative in a run of one value. */
    private long bit = -1;

    Hybrid(Bytes runs, int width) {
        if (width < 0 || width > Integer.SIZE) {
            throw new Malformed("it is damaged: a page has numbers of " + width + " bits");
        }
        bytes = runs.segment();
        at = runs.from();
        end = runs.to();
        this.width = width;
    }

    /** Single bits, all packed and without a header. */
    static Hybrid ofBits(Bytes packed) {
        Hybrid bits = new Hybrid(packed, 1);
        bits.bit = 8 * packed.from();
        bits.left = 8 * packed.length();
        bits.at = packed.to();
        return bits;
    }

    /** Skips so many numbers if they are in one run of this value. */
    boolean skipRun(long value, int count) {
        if (left == 0) {
            startRun();
        }
        boolean same = bit < 0 && repeated == value && left >= count;
        left -= same ? count : 0;
        return same;
    }

    void next(long[] out, int count) {
        for (int done = 0, some; done < count; done += some, left -= some) {
            if (left == 0) {
                startRun();
            }
            some = (int) Math.min(left, count - done);
            if (bit < 0) {
                Arrays.fill(out, done, done + some, repeated);
            } else {
                unpack(out, done, done + some);
            }
        }
    }

    /** For numbers of one bit: sets the bits of a clear mask where they are 0. */
    void markZeros(long[] mask, int count) {
        for (int done = 0, some; done < count; done += some, left -= some) {
            if (left == 0) {
                startRun();
            }
            // No more than a word of the mask has room for, and than one load gives from any bit.
            some = (int) Math.min(left, Math.min(count - done, Math.min(Long.SIZE - (done & 63), Long.SIZE - GROUP)));
            long ones = bit < 0 ? -repeated : bytes.get(Bytes.LONG, bit >>> 3) >>> (bit & 7);
            mask[done >>> 6] |= (~ones & ((1L << some) - 1)) << done;
            bit += bit < 0 ? 0 : some;
        }
    }

    private void startRun() {
        long header = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            if (at >= end || shift > Integer.SIZE) {
                throw Bytes.endsTooSoon();
            }
            next = bytes.get(JAVA_BYTE, at++);
            header |= (next & 0x7FL) << shift;
        }
        left = header >>> 1;
        if ((header & 1) == 0 || width == 0) {
            left *= (header & 1) == 0 ? 1 : GROUP;
            repeated = bytes.get(Bytes.LONG, at) & ((1L << width) - 1);
            bit = -1;
            at += (width + 7) / 8;
            if (at > end) {
                throw Bytes.endsTooSoon();
            }
        } else {
            // Some writers leave out the padding of the last group.
            long length = Math.min(left * width, end - at);
            left = 8 * length / width;
            bit = 8 * at;
            at += length;
        }
    }

    private void unpack(long[] out, int from, int to) {
        int i = from;
        for (; i < to && (bit & 7) != 0; i++) {
            out[i] = single();
        }
        int groups = (to - i) / GROUP;
        if (width <= 8) {
            unpackNarrow(bytes, bit >>> 3, width, out, i, groups);
        } else if (width <= 16) {
            unpackMiddling(bytes, bit >>> 3, width, out, i, groups);
        } else {
            groups = 0;
        }
        bit += (long) groups * GROUP * width;
        for (i += groups * GROUP; i < to; i++) {
            out[i] = single();
        }
    }

    private long single() {
        long value = bytes.get(Bytes.LONG, bit >>> 3) >>> (bit & 7);
        bit += width;
        return value & ((1L << width) - 1);
    }

    private static void unpackNarrow(MemorySegment bytes, long at, int width, long[] out, int from, int groups) {
        for (int group = 0; group < groups; group++) {
            long word = bytes.get(Bytes.LONG, at + (long) group * width);
            putFour(word, width, out, from + GROUP * group);
            putFour(word >>> (4 * width), width, out, from + GROUP * group + 4);
        }
    }

    private static void unpackMiddling(MemorySegment bytes, long at, int width, long[] out, int from, int groups) {
        for (int group = 0; group < groups; group++) {
            long start = at + (long) group * width;
            putFour(bytes.get(Bytes.LONG, start), width, out, from + GROUP * group);
            putFour(bytes.get(Bytes.LONG, start + width / 2) >>> (4 * width & 7), width, out, from + GROUP * group + 4);
        }
    }

    private static void putFour(long word, int width, long[] out, int at) {
        long mask = (1L << width) - 1;
        out[at] = word & mask;
        out[at + 1] = word >>> width & mask;
        out[at + 2] = word >>> (2 * width) & mask;
        out[at + 3] = word >>> (3 * width) & mask;
    }
}
