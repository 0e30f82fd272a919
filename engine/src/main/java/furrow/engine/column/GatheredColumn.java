package furrow.engine.column;

import furrow.engine.memory.Region;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A view of some rows of another column. Filters, sorts and joins make these and copy nothing. */
public record GatheredColumn(Column source, Column rowNumbers) implements Column {

    /** The source's values at these row numbers, counted from 0. A missing row number gives a missing value. */
    public static Column of(Column source, Column rowNumbers) {
        if (rowNumbers instanceof SequenceColumn(long first, long rows) && first == 0 && rows == source.rows()) {
            return source;
        }
        if (source instanceof SequenceColumn sequence) {
            return RelabelledColumn.plus(rowNumbers, sequence.first());
        }
        return new GatheredColumn(source, rowNumbers);
    }

    public static Column slice(Column source, long from, long count) {
        return of(source, new SequenceColumn(from, count));
    }

    @Override
    public DataType type() {
        return source.type();
    }

    @Override
    public long rows() {
        return rowNumbers.rows();
    }

    @Override
    public void read(long from, int count, Batch out) {
        if (rowNumbers instanceof SequenceColumn sequence) {
            source.read(sequence.first() + from, count, out);
        } else if (rowNumbers instanceof CycleColumn cycle && from % cycle.period() + count <= cycle.period()) {
            source.read(from % cycle.period(), count, out);
        } else {
            rowNumbers.read(from, count, out);
            source.gather(out);
        }
    }

    @Override
    public void gather(Batch rows) {
        rowNumbers.gather(rows);
        source.gather(rows);
    }

    @Override
    public @Nullable TextPool pool() {
        return source.pool();
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        Bounds rows = rowNumbers.bounds(from, to);
        if (rows != null && rows.isEmpty()) {
            return rows;
        }
        Bounds values = rows == null
                ? source.bounds()
                : source.bounds(Math.max(0, rows.min()), Math.min(source.rows(), rows.max() + 1));
        return values == null ? null : values.orMissing(rows == null || rows.missing());
    }

    @Override
    public long pieceEnd(long row) {
        if (!(rowNumbers instanceof SequenceColumn sequence)) {
            return NO_PIECES;
        }
        long end = source.pieceEnd(sequence.first() + row);
        return end == NO_PIECES ? end : end - sequence.first();
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        source.regions(visitor);
        rowNumbers.regions(visitor);
    }

    @Override
    public long unreadBytes(long from, long to, long enough) {
        Bounds rows = Objects.requireNonNullElse(rowNumbers.bounds(from, to), Bounds.ofRows(source.rows(), false));
        return rows.isEmpty()
                ? 0
                : source.unreadBytes(Math.max(0, rows.min()), Math.min(source.rows() - 1, rows.max()) + 1, enough);
    }
}
