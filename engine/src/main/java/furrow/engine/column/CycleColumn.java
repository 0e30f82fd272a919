package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.function.Consumer;

/** The numbers from 0 up to a period, over and over. As row numbers, they repeat a column. */
public record CycleColumn(long period, long rows) implements Column {
    @Override
    public DataType type() {
        return DataType.INTEGER;
    }

    @Override
    public void read(long from, int count, Batch out) {
        SequenceColumn.fill(from, count, out);
        gather(out);
    }

    /** Neighbouring rows nearly always share their quotient, so one division serves a batch. */
    @Override
    public void gather(Batch batch) {
        batch.fillMissing(0);
        long[] values = batch.values;
        long multiple = batch.size == 0 ? 0 : values[0] / period * period;
        for (int i = 0; i < batch.size; i++) {
            long rest = values[i] - multiple;
            values[i] = rest >= 0 && rest < period ? rest : values[i] % period;
        }
    }

    @Override
    public Bounds bounds(long from, long to) {
        return Bounds.ofRows(period, false);
    }

    @Override
    public void regions(Consumer<Region> visitor) {}
}
