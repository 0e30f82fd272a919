package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.function.Consumer;

/** Consecutive integers, which take no memory however many they are. */
public record SequenceColumn(long first, long rows) implements Column {
    /** Fills a batch with consecutive integers. */
    public static void fill(long first, int count, Batch out) {
        out.reset(count);
        long[] values = out.values;
        for (int i = 0; i < count; i++) {
            values[i] = first + i;
        }
    }

    @Override
    public DataType type() {
        return DataType.INTEGER;
    }

    @Override
    public void read(long from, int count, Batch out) {
        fill(first + from, count, out);
    }

    @Override
    public void gather(Batch batch) {
        for (int i = 0; i < batch.size; i++) {
            batch.values[i] += first;
        }
    }

    @Override
    public Bounds bounds(long from, long to) {
        return from < to ? new Bounds(first + from, first + to - 1, false) : Bounds.NONE;
    }

    @Override
    public void regions(Consumer<Region> visitor) {}
}
