package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One value, repeated. */
public record ConstantColumn(
        DataType type,
        long value,
        boolean missing,
        @Nullable TextPool pool,
        long rows) implements Column {

    public static ConstantColumn of(DataType type, long value) {
        return new ConstantColumn(type, value, false, null, 1);
    }

    public static ConstantColumn missing(DataType type) {
        return new ConstantColumn(type, 0, true, type.isText() ? TextPool.of(List.of()) : null, 1);
    }

    public ConstantColumn repeated(long count) {
        return new ConstantColumn(type, value, missing, pool, count);
    }

    @Override
    public void read(long from, int count, Batch out) {
        out.reset(count);
        gather(out);
    }

    @Override
    public void gather(Batch batch) {
        Arrays.fill(batch.values, 0, batch.size, value);
        batch.pool = pool;
        if (missing) {
            batch.setAllMissing();
        }
    }

    @Override
    public Bounds bounds(long from, long to) {
        long ordered = type.isDouble() ? Bounds.ordered(value) : value;
        return missing ? Bounds.NONE.orMissing(true) : new Bounds(ordered, ordered, false);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        if (pool != null) {
            pool.regions(visitor);
        }
    }
}
