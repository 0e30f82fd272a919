package furrow.engine.group;

import furrow.engine.column.Batch;

/** The stretches of neighbouring rows with one slot in a batch. Sorted or clustered keys have few, and long ones. */
public final class Stretches {
    private static final int LEAST_AVERAGE = 32;

    private final int[] edges = new int[Batch.ROWS / LEAST_AVERAGE + 2];
    private final int[] slots = new int[edges.length];
    private int count;

    /** Finds them among slots below a limit, unless they are too short to be worth it. */
    void find(Batch batch, int limit) {
        count = 0;
        for (int from = 0; from < batch.size; from = edges[count]) {
            // Giving up early keeps the cost small when keys are in no order.
            if (count > from / LEAST_AVERAGE + 1 || count == slots.length - 1) {
                count = 0;
                return;
            }
            slots[count] = (int) batch.values[from];
            edges[++count] = limit == 1 ? batch.size : batch.stretchEnd(from);
        }
    }

    /** How many there are; 0 if they are short. */
    int count() {
        return count;
    }

    int slot(int stretch) {
        return slots[stretch];
    }

    /** The first row of a stretch; for {@link #count}, the number of rows. */
    int start(int stretch) {
        return edges[stretch];
    }
}
