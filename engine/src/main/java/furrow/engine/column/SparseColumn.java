package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column that is missing in nearly all rows, kept as its few values and the rows that they are in. */
public final class SparseColumn implements Column {
    private final long rows;
    private final StoredColumn places;
    private final StoredColumn values;
    private final List<Region> regions;

    /**
     * Wraps stored values.
     *
     * @param places the row of each value, rising
     * @param regions what the places lie in
     */
    public SparseColumn(long rows, StoredColumn places, StoredColumn values, List<Region> regions) {
        this.rows = rows;
        this.places = places;
        this.values = values;
        this.regions = regions;
    }

    @Override
    public DataType type() {
        return values.type();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public void read(long from, int count, Batch out) {
        out.reset(count);
        out.setAllMissing();
        Arrays.fill(out.values, 0, count, 0);
        out.pool = values.pool();
        Region.beginRead(regions);
        try {
            for (long at = firstFrom(from); at < places.rows() && places.get(at) < from + count; at++) {
                int i = (int) (places.get(at) - from);
                out.values[i] = values.get(at);
                out.missing[i >>> 6] &= ~(1L << i);
            }
        } finally {
            Region.endRead(regions);
        }
    }

    @Override
    public void gather(Batch batch) {
        Region.beginRead(regions);
        try {
            for (int i = 0; i < batch.size; i++) {
                long at = batch.isMissing(i) ? places.rows() : firstFrom(batch.values[i]);
                if (at < places.rows() && places.get(at) == batch.values[i]) {
                    batch.values[i] = values.get(at);
                } else {
                    batch.values[i] = 0;
                    batch.setMissing(i);
                }
            }
        } finally {
            Region.endRead(regions);
        }
        batch.pool = values.pool();
    }

    @Override
    public @Nullable TextPool pool() {
        return values.pool();
    }

    @Override
    public Bounds bounds(long from, long to) {
        Bounds taken = places.bounds();
        return (from > taken.max() || to <= taken.min() ? Bounds.NONE : values.bounds()).orMissing(true);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        values.regions(visitor);
    }

    /** The first value that is in this row or a later one. */
    private long firstFrom(long row) {
        long low = 0;
        for (long high = places.rows(); low < high; ) {
            long middle = (low + high) >>> 1;
            if (places.get(middle) < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
