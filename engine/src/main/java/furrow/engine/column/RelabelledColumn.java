package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Another column's values plus an offset, read as another type or as codes into another pool. */
public record RelabelledColumn(
        Column source, DataType type, @Nullable TextPool pool, long offset) implements Column {

    /** The 64-bit values of a column that is not double, plus an offset, as integers. */
    public static Column plus(Column source, long offset) {
        if (source instanceof SequenceColumn(long first, long rows)) {
            return new SequenceColumn(first + offset, rows);
        }
        if (source instanceof RelabelledColumn inner) {
            return plus(inner.source, inner.offset + offset);
        }
        boolean unchanged = offset == 0 && source.type().equals(DataType.INTEGER);
        return unchanged ? source : new RelabelledColumn(source, DataType.INTEGER, null, offset);
    }

    @Override
    public long rows() {
        return source.rows();
    }

    @Override
    public void read(long from, int count, Batch out) {
        if (source instanceof StoredColumn stored && stored.readPlus(offset, from, count, out)) {
            out.pool = pool;
        } else {
            source.read(from, count, out);
            relabel(out);
        }
    }

    @Override
    public void gather(Batch rows) {
        source.gather(rows);
        relabel(rows);
    }

    private void relabel(Batch batch) {
        batch.pool = pool;
        batch.add(offset);
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        Bounds bounds = source.bounds(from, to);
        if (bounds == null || bounds.isEmpty()) {
            return bounds;
        }
        Bounds moved = new Bounds(bounds.min() + offset, bounds.max() + offset, bounds.missing());
        // Keys that count without sign may wrap around, and then have no signed bounds.
        return moved.isEmpty() ? null : moved;
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        source.regions(visitor);
        if (pool != null) {
            pool.regions(visitor);
        }
    }

    @Override
    public long pieceEnd(long row) {
        return source.pieceEnd(row);
    }

    @Override
    public long unreadBytes(long from, long to, long enough) {
        return source.unreadBytes(from, to, enough);
    }
}
