package furrow.engine.group;

import furrow.engine.column.Batch;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * With few slots, a row would often wait for the sum that the one before it is still writing. So pairs of rows take turns among
 * copies of the slots, called lanes, which are merged at the end. All aggregates of a pass share the dealing.
 */
final class Lanes {
    static final int COUNT = 4;

    private static final int MOST_SLOTS = 16;
    private static final long[] OF_ROW =
            LongStream.range(0, Batch.ROWS).map(row -> row / 2 % COUNT).toArray();

    private final long length;
    private final long[] dealt;
    private boolean isDealt;

    private Lanes(int slots, long[] dealt) {
        length = slots + 1L;
        this.dealt = dealt;
    }

    /** Null if they would not pay. */
    static @Nullable Lanes of(int slots, long rows, Batch scratch) {
        return slots <= MOST_SLOTS && rows > 4 * Batch.ROWS ? new Lanes(slots, scratch.values) : null;
    }

    void nextBatch() {
        isDealt = false;
    }

    /** Each row's slot within its lane. */
    long[] dealt(Batch slots) {
        if (!isDealt) {
            deal(slots.values, length, dealt, slots.size);
            isDealt = true;
        }
        return dealt;
    }

    private static void deal(long[] slots, long length, long[] dealt, int size) {
        for (int i = 0; i < size; i++) {
            dealt[i] = slots[i] + OF_ROW[i] * length;
        }
    }
}
