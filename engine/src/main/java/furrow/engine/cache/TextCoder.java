package furrow.engine.cache;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, while a text column arrives, between a dictionary and plain text. It starts with a dictionary, drops it
 * when the texts look mostly unique or fill its share of the heap, and may try again once it has seen them all.
 */
public final class TextCoder {
    private static final int TRIAL_ENTRIES = 1 << 17;
    private static final int TRIAL_BYTES = 1 << 22;
    private static final int REGISTERS = 256;
    private static final int HEAP_BYTES_AN_ENTRY = 48;

    private final AtomicLong heapBudget;
    private final long expectedRows;

    /** A HyperLogLog sketch of the plain texts. Workers race on it, which can only blur the estimate. */
    private final byte[] sketch = new byte[REGISTERS];

    private volatile @Nullable Dictionary dictionary;
    private boolean secondTry;
    private long codedCells;
    private long plainCells;
    private long plainBytes;

    TextCoder(AtomicLong heapBudget, long expectedRows) {
        this.heapBudget = heapBudget;
        this.expectedRows = expectedRows;
        dictionary = new Dictionary(Block.Form.CODED, heapBudget);
    }

    /** The dictionary in use, or null for plain text. */
    public @Nullable Dictionary dictionary() {
        return dictionary;
    }

    /** Goes back to a dictionary if all the texts together turned out to repeat. No worker may be running. */
    public synchronized void reconsider() {
        if (dictionary == null && !secondTry && plainCells > 0) {
            double distinct = distinctPlainTexts();
            double heapBytes = distinct * (HEAP_BYTES_AN_ENTRY + 1.5 * (double) plainBytes / (double) plainCells);
            if (3 * distinct < (double) plainCells && heapBytes < (double) heapBudget.get()) {
                secondTry = true;
                dictionary = new Dictionary(Block.Form.RECODED, heapBudget);
            }
        }
    }

    /** Puts codes in the batch of the cells, unless it returns the plain form. */
    Block.Form encode(Cells cells) {
        cells.keys.compute(cells);
        Dictionary current = dictionary;
        if (current != null && current.encode(cells)) {
            return afterCoding(current, cells.batch.size - cells.batch.missingCount());
        }
        afterPlain(cells.batch.size - cells.batch.missingCount(), addToSketch(cells));
        return Block.Form.PLAIN;
    }

    private synchronized Block.Form afterCoding(Dictionary used, int count) {
        codedCells += count;
        Dictionary.View view = used.view();
        if (!secondTry && (view.size() > TRIAL_ENTRIES || view.byteCount() > TRIAL_BYTES)) {
            // As with shared birthdays, n draws from d texts give about n * n / 2d repeats.
            double distinct = (double) codedCells * (double) codedCells / (2.0 * Math.max(1, codedCells - view.size()));
            boolean fewRepeats = 2L * view.size() > codedCells && 3 * distinct > (double) expectedRows;
            if (fewRepeats && 2 * codedCells < expectedRows) {
                drop();
            }
        }
        return used.form;
    }

    private synchronized void afterPlain(int count, long bytes) {
        plainCells += count;
        plainBytes += bytes;
        drop();
    }

    private void drop() {
        Dictionary current = dictionary;
        if (current != null) {
            current.close();
            dictionary = null;
        }
    }

    private long addToSketch(Cells cells) {
        long bytes = 0;
        for (int row = 0; row < cells.batch.size; row++) {
            long hash = cells.keys.hashes[row];
            int register = (int) (hash >>> 56);
            int rank = Long.numberOfLeadingZeros(hash << 8) + 1;
            if (rank > sketch[register]) {
                sketch[register] = (byte) rank;
            }
            bytes += cells.to(row) - cells.from(row);
        }
        return bytes;
    }

    private double distinctPlainTexts() {
        double sum = 0;
        for (byte rank : sketch) {
            sum += Math.scalb(1.0, -rank);
        }
        return 0.72 * REGISTERS * REGISTERS / sum;
    }
}
