package furrow.engine.io.csv;

import furrow.engine.cache.Cells;
import furrow.engine.column.Batch;
import furrow.engine.simd.Words;

/** Takes the missing cells out of a batch, so that the others can be read as one run, and then puts the gaps back. */
final class Gaps {
    private final int[] spans = new int[2 * Batch.ROWS + 2];
    private final int[] rows = new int[Batch.ROWS + 1];
    private final long[] isPresent = new long[Batch.ROWS];

    /** The cells that are left. */
    final Cells present = new Cells();

    /** The word that last stood for a missing value, in the last bytes of a {@code long}; and its length. */
    private long word;

    private int wordLength;

    /** Learns a cell that is sure to be missing under every reading. */
    void learn(byte[] text, int from, int to) {
        if (to - from <= Long.BYTES) {
            wordLength = to - from;
            word = Words.at(text, from) << (-8 * wordLength);
        }
    }

    /** Fills {@link #present}, and returns whether there are both gaps and other cells. */
    boolean takeOut(Cells cells) {
        byte[] text = cells.text;
        int count = 0;
        for (int i = 0, size = cells.batch.size; i < size; i++) {
            int from = cells.from(i);
            int length = cells.to(i) - from;
            long other = (Words.at(text, from) << (-8 * wordLength) ^ word) | (length ^ wordLength);
            int kept = (int) ((other | -other) >>> 63) & (-length >>> 31);
            spans[2 * count] = from - 1;
            spans[2 * count + 1] = from + length;
            rows[count] = i;
            isPresent[i] = kept;
            count += kept;
        }
        present.point(text, spans, 0, 2);
        present.batch.reset(count);
        return count > 0 && count < cells.batch.size;
    }

    /** Gives the whole batch the values of the {@link #present} cells, and marks the others as missing. */
    void putBack(Batch all) {
        long[] values = present.batch.values;
        for (int i = 0, count = present.batch.size; i < count; i++) {
            all.values[rows[i]] = values[i];
        }
        all.masks().within(isPresent, all.words(), 0, 0, all.missing);
        all.clipMask(all.missing);
        all.hasMissing = true;
    }
}
