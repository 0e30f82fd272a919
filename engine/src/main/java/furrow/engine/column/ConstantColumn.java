package furrow.engine.column;

import static java.util.Objects.requireNonNull;

import furrow.engine.memory.Region;
import java.time.ZoneOffset;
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

    public static ConstantColumn of(String text) {
        return new ConstantColumn(DataType.TEXT, 0, false, TextPool.of(List.of(text)), 1);
    }

    public static ConstantColumn missing(DataType type) {
        return new ConstantColumn(type, 0, true, type.isText() ? TextPool.of(List.of()) : null, 1);
    }

    /** One row of a column, copied to the heap. */
    public static ConstantColumn at(Column column, long row) {
        Batch batch = new Batch(1);
        column.read(row, 1, batch);
        if (batch.isMissing(0)) {
            return missing(column.type());
        }
        return column.type().isText() ? of(batch.texts().string(0)) : of(column.type(), batch.values[0]);
    }

    public ConstantColumn repeated(long count) {
        return new ConstantColumn(type, value, missing, pool, count);
    }

    /** The value of a present text. */
    public String text() {
        return requireNonNull(ValueText.of(repeated(1), 0, 1, ZoneOffset.UTC)[0]);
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
