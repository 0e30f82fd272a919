package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.Arrays;

/** How many rows lie in each cell of a plane. */
@Api
public final class Density extends Reduction<Density> {
    private final Column x;
    private final Column y;
    private final Bins across;
    private final Bins up;
    private final long[] counts;
    private final int[] columns = new int[Batch.ROWS];
    private final int[] rows = new int[Batch.ROWS];

    private Density(Column x, Bins across, Column y, Bins up) {
        this.x = x;
        this.y = y;
        this.across = across;
        this.up = up;
        counts = new long[(across.count() + 1) * (up.count() + 1)];
    }

    public static Density of(Job job, Column x, Bins across, Column y, Bins up) {
        return run(job, "count by cell", () -> new Density(x, across, y, up), x, y);
    }

    public Bins across() {
        return across;
    }

    public Bins up() {
        return up;
    }

    public long count(int column, int row) {
        return counts[column * (up.count() + 1) + row];
    }

    @Override
    long size() {
        return (long) across.count() * up.count();
    }

    @Override
    boolean settle(long from, long to) {
        return across.range().excludes(x.bounds(from, to)) || up.range().excludes(y.bounds(from, to));
    }

    @Override
    void add(Batch[] keys) {
        across.locate(keys[0], columns);
        up.locate(keys[1], rows);
        for (int i = 0, size = keys[0].size, stride = up.count() + 1; i < size; i++) {
            counts[columns[i] * stride + rows[i]]++;
        }
    }

    @Override
    void merge(Density later) {
        Arrays.setAll(counts, cell -> counts[cell] + later.counts[cell]);
    }
}
