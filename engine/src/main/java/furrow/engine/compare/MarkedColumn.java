package furrow.engine.compare;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.Mark;
import furrow.engine.column.TextPool;
import furrow.engine.memory.Region;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A column of a comparison's result, which knows how its cells differ.
 *
 * @param found the counts, which the first column carries for the whole result
 */
record MarkedColumn(Column values, Column marks, @Nullable Differences found) implements Column, Mark.Bearer {
    @Override
    public DataType type() {
        return values.type();
    }

    @Override
    public long rows() {
        return values.rows();
    }

    @Override
    public void read(long from, int count, Batch out) {
        values.read(from, count, out);
    }

    @Override
    public void gather(Batch rows) {
        values.gather(rows);
    }

    @Override
    public @Nullable TextPool pool() {
        return values.pool();
    }

    @Override
    public @Nullable Bounds bounds(long from, long to) {
        return values.bounds(from, to);
    }

    @Override
    public void regions(Consumer<Region> visitor) {
        values.regions(visitor);
        marks.regions(visitor);
    }
}
