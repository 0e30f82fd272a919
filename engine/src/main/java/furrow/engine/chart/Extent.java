package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Optional;

/** Finds the least and the greatest finite value of a column. */
@Api
public final class Extent extends Reduction<Extent> {
    private final Column column;
    private final Range allowed;
    private Bounds found;

    private Extent(Column column, Range allowed, Bounds found) {
        this.column = column;
        this.allowed = allowed;
        this.found = found;
    }

    /** The exact range of a column's finite values, unless it has none. */
    public static Optional<Range> of(Job job, Column column) {
        return of(job, column, Range.all(column.type()));
    }

    /** The exact range of those values that lie in an allowed one, unless there are none. */
    public static Optional<Range> of(Job job, Column column, Range allowed) {
        Bounds likely = inLikeliestBlocks(job, column, allowed);
        Bounds found = run(job, "find the range", () -> new Extent(column, allowed, likely), List.of(column)).found;
        return found.isEmpty() ? Optional.empty() : Optional.of(new Range(column.type(), found.min(), found.max()));
    }

    /** Statistics may be wider than the values, but reading the blocks that claim the extremes often settles all. */
    private static Bounds inLikeliestBlocks(Job job, Column column, Range allowed) {
        Extent extent = new Extent(column, allowed, Bounds.NONE);
        Bounds claimed = column.bounds();
        boolean least = false;
        boolean greatest = false;
        for (long from = 0; claimed != null && from < column.rows() && !(least && greatest); from += Blocks.ROWS) {
            long to = Math.min(column.rows(), from + Blocks.ROWS);
            Bounds block = column.bounds(from, to);
            if (block != null
                    && ((!least && block.min() == claimed.min()) || (!greatest && block.max() == claimed.max()))) {
                least |= block.min() == claimed.min();
                greatest |= block.max() == claimed.max();
                Morsels.scan(job, column, from, to, (_, batch) -> extent.add(new Batch[] {batch}));
            }
        }
        return extent.found;
    }

    @Override
    long size() {
        return 2;
    }

    @Override
    boolean settle(long from, long to) {
        Bounds block = column.bounds(from, to);
        return block != null && block.min() >= found.min() && block.max() <= found.max();
    }

    @Override
    void add(Batch[] batches) {
        Batch batch = batches[0];
        Range.toKeys(batch, column.type());
        Bounds bounds = Bounds.of(batch, false);
        if (!bounds.isEmpty() && !(allowed.contains(bounds.min()) && allowed.contains(bounds.max()))) {
            for (int i = 0; i < batch.size; i++) {
                if (!allowed.contains(batch.values[i])) {
                    batch.setMissing(i);
                }
            }
            bounds = Bounds.of(batch, false);
        }
        found = found.union(bounds);
    }

    @Override
    void merge(Extent later) {
        found = found.union(later.found);
    }
}
