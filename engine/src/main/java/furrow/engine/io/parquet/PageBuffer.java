package furrow.engine.io.parquet;

import static java.lang.Double.longBitsToDouble;

import dev.hardwood.metadata.PhysicalType;
import furrow.engine.column.TextBuffer;
import furrow.engine.simd.Words;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The content of one page, in Parquet's encodings and not yet compressed. */
final class PageBuffer {
    /** Every number is written as a whole word, of which the next one overwrites what was too much. */
    private static final int PADDING = 2 * Long.BYTES;

    private static final int GROUP = 8;

    /** Fewer equal values cost the reader more as a run than they save. */
    private static final int SHORTEST_RUN = 2 * GROUP;

    private byte[] bytes = new byte[1 << 10];
    private int length;

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    void clear() {
        length = 0;
    }

    /** Tells which rows are present. The first must be a multiple of 64. */
    void putLevels(long[] missing, int from, int to) {
        int start = length;
        put(0, Integer.BYTES);
        int last = Math.ceilDiv(to, Long.SIZE);
        for (int word = from / Long.SIZE, end; word < last; word = end) {
            boolean run = isUniform(missing[word]);
            end = word + 1;
            while (end < last && (run ? missing[end] == missing[word] : !isUniform(missing[end]))) {
                end++;
            }
            int rows = Math.min(to, Long.SIZE * end) - Long.SIZE * word;
            if (run) {
                putRun((int) ~missing[word] & 1, rows, 1);
            } else {
                int groups = Math.ceilDiv(rows, GROUP);
                putVarint(groups << 1 | 1);
                for (int done = 0; done < groups; done += Long.BYTES) {
                    put(~missing[word + done / Long.BYTES], Math.min(Long.BYTES, groups - done));
                }
            }
        }
        MemorySegment.ofArray(bytes).set(Bytes.INT, start, length - start - Integer.BYTES);
    }

    private static boolean isUniform(long word) {
        return word == 0 || word == -1;
    }

    /** Writes codes into a dictionary of so many entries, as {@link Hybrid} reads them. */
    void putCodes(int[] codes, int from, int to, int entries) {
        int width = codeWidth(entries);
        put(width, 1);
        for (int at = from; at < to; ) {
            int run = nextRun(codes, at, to);
            if (run > at) {
                putVarint(Math.ceilDiv(run - at, GROUP) << 1 | 1);
                pack(codes, at, run, width);
            }
            at = run;
            if (run < to) {
                at = runEnd(codes, run, to);
                putRun(codes[run], at - run, width);
            }
        }
    }

    static int codeWidth(int entries) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, entries - 1));
    }

    /** Packed values come in whole groups, so only there can a run start. */
    private static int nextRun(int[] codes, int from, int to) {
        for (int at = from; at <= to - SHORTEST_RUN; at += GROUP) {
            int code = codes[at];
            int differences = (code ^ codes[at + 1])
                    | (code ^ codes[at + GROUP / 2])
                    | (code ^ codes[at + GROUP])
                    | (code ^ codes[at + SHORTEST_RUN - 1]);
            if (differences == 0 && runEnd(codes, at, to) - at >= SHORTEST_RUN) {
                return at;
            }
        }
        return to;
    }

    private static int runEnd(int[] codes, int from, int to) {
        int equal = Arrays.mismatch(codes, from, to - 1, codes, from + 1, to);
        return equal < 0 ? to : from + equal + 1;
    }

    private void putRun(int value, int count, int width) {
        putVarint(count << 1);
        put(value, Math.ceilDiv(width, Byte.SIZE));
    }

    /** Two codes at a time, which may have up to 28 bits each. The last group is filled with zeros. */
    private void pack(int[] codes, int from, int to, int width) {
        int size = Math.ceilDiv(to - from, GROUP) * width;
        byte[] out = reserve(size);
        int at = length;
        long pending = 0;
        int bits = 0;
        int i = from;
        for (; i < to - 1; i += 2) {
            pending |= (codes[i] | (long) codes[i + 1] << width) << bits;
            bits += 2 * width;
            Words.put(out, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        Words.put(out, at, i < to ? pending | (long) codes[i] << bits : pending);
        length += size;
        Arrays.fill(out, Math.min(at + Long.BYTES, length), length, (byte) 0);
    }

    /** Writes numbers plainly. A float is given as the bits of a double. */
    void putNumbers(PhysicalType type, long[] values, int from, int to) {
        byte[] out = reserve((long) Long.BYTES * (to - from));
        switch (type) {
            case BOOLEAN -> {
                for (int first = from; first < to; first += Byte.SIZE) {
                    long flags = 0;
                    for (int i = first; i < Math.min(to, first + Byte.SIZE); i++) {
                        flags |= values[i] << (i - first);
                    }
                    out[length++] = (byte) flags;
                }
            }
            case INT32, FLOAT -> {
                boolean floats = type == PhysicalType.FLOAT;
                for (int i = from; i < to; i++, length += Integer.BYTES) {
                    Words.put(
                            out,
                            length,
                            floats ? Float.floatToRawIntBits((float) longBitsToDouble(values[i])) : values[i]);
                }
            }
            default -> {
                MemorySegment.copy(values, from, MemorySegment.ofArray(out), Bytes.LONG, length, to - from);
                length += Long.BYTES * (to - from);
            }
        }
    }

    /** Writes texts plainly: each after its length, unless the field has just one. */
    void putTexts(PhysicalType type, TextBuffer texts, int from, int to) {
        int prefix = type == PhysicalType.BYTE_ARRAY ? Integer.BYTES : 0;
        byte[] out = reserve((long) prefix * (to - from) + texts.start(to) - texts.start(from));
        byte[] in = texts.bytes();
        int at = length;
        for (int i = from; i < to; i++) {
            int start = texts.start(i);
            int size = texts.length(i);
            Words.put(out, at, size);
            at += prefix;
            if (size <= PADDING) {
                Words.put(out, at, Words.at(in, start));
                Words.put(out, at + Long.BYTES, Words.at(in, start + Long.BYTES));
            } else {
                System.arraycopy(in, start, out, at, size);
            }
            at += size;
        }
        length = at;
    }

    private void putVarint(int number) {
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            put(rest | 0x80, 1);
        }
        put(rest, 1);
    }

    private void put(long word, int size) {
        Words.put(reserve(size), length, word);
        length += size;
    }

    private byte[] reserve(long more) {
        long needed = length + more + PADDING;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(needed + needed / 2));
        }
        return bytes;
    }
}
