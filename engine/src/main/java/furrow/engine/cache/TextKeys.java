package furrow.engine.cache;

import furrow.engine.column.Batch;
import furrow.engine.simd.Words;

/** Two words for each text of a batch: up to 15 bytes themselves with their length, or else a hash and the length. */
final class TextKeys {
    static final int LONGEST_EXACT = 15;

    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final long OTHER_MIX = 0xD6E8FEB86659FD93L;
    private static final long[] FIRST_BYTES = new long[LONGEST_EXACT + 1];
    private static final long[] SECOND_BYTES = new long[LONGEST_EXACT + 1];

    static {
        for (int length = 0; length <= LONGEST_EXACT; length++) {
            FIRST_BYTES[length] = length >= 8 ? -1 : (1L << (8 * length)) - 1;
            SECOND_BYTES[length] = length <= 8 ? 0 : (1L << (8 * (length - 8))) - 1;
        }
    }

    final long[] first = new long[Batch.ROWS];
    final long[] second = new long[Batch.ROWS];
    final long[] hashes = new long[Batch.ROWS];

    /** Scratch space for the rows that a lookup has yet to settle. */
    final int[] pending = new int[Batch.ROWS];

    /** Whether equal keys are sure to mean equal texts. */
    boolean exact;

    static long hash(long first, long second) {
        long mixed = (first ^ (first >>> 32)) * MIX + second;
        return (mixed ^ (mixed >>> 32)) * OTHER_MIX;
    }

    void compute(Cells cells) {
        exact = true;
        for (int row = computeShort(cells); row < cells.batch.size; row++) {
            int from = cells.from(row);
            int length = cells.to(row) - from;
            if (length <= LONGEST_EXACT) {
                setShort(row, cells.text, from, length);
            } else {
                set(row, hashLong(cells.text, from, from + length), 1L << 62 | length);
                exact = false;
            }
        }
    }

    /** Stops at the first long text, and returns its row. A loop without that case keeps its state in registers. */
    private int computeShort(Cells cells) {
        byte[] text = cells.text;
        int size = cells.batch.size;
        for (int row = 0; row < size; row++) {
            int from = cells.from(row);
            int length = cells.to(row) - from;
            if (length > LONGEST_EXACT) {
                return row;
            }
            setShort(row, text, from, length);
        }
        return size;
    }

    private void setShort(int row, byte[] text, int from, int length) {
        long rest = Words.at(text, from + 8) & SECOND_BYTES[length & LONGEST_EXACT];
        set(row, Words.at(text, from) & FIRST_BYTES[length & LONGEST_EXACT], rest | (long) length << 56);
    }

    private void set(int row, long firstWord, long secondWord) {
        first[row] = firstWord;
        second[row] = secondWord;
        hashes[row] = hash(firstWord, secondWord);
    }

    private static long hashLong(byte[] text, int from, int to) {
        long hash = Words.at(text, to - 8) * OTHER_MIX;
        for (int at = from; at < to - 8; at += 8) {
            hash = (Long.rotateLeft(hash, 29) ^ Words.at(text, at)) * MIX;
        }
        return hash;
    }
}
