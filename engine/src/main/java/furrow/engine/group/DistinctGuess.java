package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import java.util.List;

/** Guesses from a sample how many different keys some rows have, by how often two of them are equal. */
public final class DistinctGuess {
    /** So many tell keys apart that repeat among up to half a million. */
    public static final int SAMPLE_ROWS = 1024;

    private DistinctGuess() {}

    /** At least 1. A frequent key counts for more than a rare one, as it does in a join. */
    public static double of(List<Column> sample, long rows) {
        int size = (int) sample.getFirst().rows();
        long[] hashes = new long[size];
        Batch batch = new Batch(size);
        for (Column column : sample) {
            column.read(0, size, batch);
            TextBuffer texts = column.type().isText() ? batch.texts() : null;
            for (int i = 0; i < size; i++) {
                long value = batch.isMissing(i)
                        ? ~i
                        : texts == null ? batch.values[i] : texts.string(i).hashCode();
                hashes[i] = (hashes[i] + value) * 0x9E3779B97F4A7C15L;
            }
        }
        long equalPairs = equalPairs(hashes);
        double partners = size < 2 ? 0 : 2.0 * (double) equalPairs / size * (double) (rows - 1) / (size - 1);
        return Math.max(1, (double) rows / (1 + partners));
    }

    private static long equalPairs(long[] hashes) {
        long[] seen = new long[4 * SAMPLE_ROWS];
        int[] counts = new int[seen.length];
        long pairs = 0;
        for (long hash : hashes) {
            int at = (int) (hash >>> 40) & (seen.length - 1);
            while (counts[at] > 0 && seen[at] != hash) {
                at = (at + 1) & (seen.length - 1);
            }
            seen[at] = hash;
            pairs += counts[at]++;
        }
        return pairs;
    }
}
