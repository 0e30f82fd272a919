package furrow.engine.column;

import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Lends a thread the batches that it used last. They are still in its cache, while new ones would have to be cleared. */
public final class Batches {
    /** A shorter batch is made anew in less time than a kept one is emptied. */
    private static final int FEWEST_ROWS = 65;

    private static final long MOST_KEPT_BYTES = 8 << 20;
    private static final ThreadLocal<ArrayDeque<Batch>> IDLE = ThreadLocal.withInitial(ArrayDeque::new);

    private Batches() {}

    /** Runs an action with a batch for a column of so many rows. Nothing may refer to it afterwards. */
    public static void lend(long rows, Consumer<Batch> action) {
        if (rows < FEWEST_ROWS) {
            action.accept(new Batch(rows));
            return;
        }
        ArrayDeque<Batch> idle = IDLE.get();
        Batch batch = idle.isEmpty() ? new Batch() : idle.pop();
        action.accept(batch);
        if (batch.clear() <= MOST_KEPT_BYTES) {
            idle.push(batch);
        }
    }
}
