package furrow.engine.chart;

import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.List;
import java.util.stream.IntStream;

/** How many rows lie in each bin. */
public record Histogram(Bins bins, Totals totals) {
    public static Histogram of(Job job, Column column, Bins bins) {
        return new Histogram(bins, Totals.of(job, List.of(new Binned(column, bins)), Measure.COUNT));
    }

    public long count(int bin) {
        return totals.rows(bin);
    }

    /** The rows in all bins together. */
    public long rows() {
        return IntStream.range(0, bins.count()).mapToLong(this::count).sum();
    }
}
