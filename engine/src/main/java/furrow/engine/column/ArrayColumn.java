package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A short column on the heap, which needs no lease. */
public final class ArrayColumn implements Column {
    private final DataType type;
    private final long[] values;
    private final BitSet missing;
    private final @Nullable TextPool pool;

    public ArrayColumn(DataType type, long[] values, BitSet missing, @Nullable TextPool pool) {
        this.type = type;
        this.values = values;
        this.missing = missing;
        this.pool = pool;
    }

    public static Column of(DataType type, long... values) {
        return new ArrayColumn(type, values, new BitSet(), null);
    }

    /** A text column, in which null stands for a missing value. */
    public static Column ofTexts(List<? extends @Nullable String> texts) {
        Map<String, Integer> codes = new LinkedHashMap<>();
        long[] values = new long[texts.size()];
        BitSet missing = new BitSet();
        for (int row = 0; row < values.length; row++) {
            String text = texts.get(row);
            if (text == null) {
                missing.set(row);
            } else {
                values[row] = codes.computeIfAbsent(text, _ -> codes.size());
            }
        }
        return new ArrayColumn(DataType.TEXT, values, missing, TextPool.of(List.copyOf(codes.keySet())));
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public long rows() {
        return values.length;
    }

    @Override
    public void read(long from, int count, Batch out) {
        SequenceColumn.fill(from, count, out);
        gather(out);
    }

    @Override
    public void gather(Batch rows) {
        rows.pool = pool;
        rows.fillMissing(0);
        for (int i = 0, size = missing.isEmpty() ? 0 : rows.size; i < size; i++) {
            if (missing.get((int) rows.values[i])) {
                rows.setMissing(i);
            }
        }
        for (int i = 0, size = values.length == 0 ? 0 : rows.size; i < size; i++) {
            rows.values[i] = values[(int) rows.values[i]];
        }
    }

    @Override
    public @Nullable TextPool pool() {
        return pool;
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        if (pool != null) {
            pool.regions(visitor);
        }
    }
}
