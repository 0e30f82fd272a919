package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import java.util.Arrays;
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
        Arrays.sort(hashes);
        long equalPairs = 0;
        for (int i = 1, run = 0; i < size; i++) {
            run = hashes[i] == hashes[i - 1] ? run + 1 : 0;
            equalPairs += run;
        }
        double partners = size < 2 ? 0 : 2.0 * (double) equalPairs / size * (double) (rows - 1) / (size - 1);
        return Math.max(1, (double) rows / (1 + partners));
    }
}
