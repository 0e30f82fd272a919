package furrow.engine.summary;

import furrow.engine.api.Api;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Extent;
import furrow.engine.chart.Histogram;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Range;
import furrow.engine.chart.Sampling;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a column's values are spread: a histogram with round edges, or for texts and logicals the commonest values.
 *
 * @param missing the rows that are missing or NaN
 * @param sampled whether everything here is scaled up from a sample
 * @param estimated whether the bars are
 */
@Api
public record Distribution(long rows, long missing, List<Tally> bars, boolean sampled, boolean estimated) {
    private static final int BINS = 24;

    /** From all rows. */
    public static Distribution of(Job job, Column column, ZoneId zone) {
        long missing = missingIn(job, column);
        if (!Range.suits(column.type())) {
            Census census = Census.of(job, column);
            return new Distribution(column.rows(), missing, census.commonest(job, zone), false, census.isSample());
        }
        List<Tally> bars = Extent.of(job, column)
                .map(extent -> tallies(Histogram.of(job, column, Bins.round(extent, BINS, zone)), zone))
                .orElse(List.of());
        return new Distribution(column.rows(), missing, bars, false, false);
    }

    /** From a sample, in a few milliseconds whatever the size. A short column is read whole. */
    public static Distribution glance(Job job, Column column, ZoneId zone) {
        Column sample = Sampling.of(job, column, job.tuning().morselRows());
        Distribution seen = of(job, sample, zone);
        if (sample.rows() == column.rows()) {
            return seen;
        }
        double scale = (double) column.rows() / sample.rows();
        List<Tally> bars =
                Range.suits(column.type()) ? Census.scaled(seen.bars, scale) : Census.scaledIfCommon(seen.bars, scale);
        return new Distribution(column.rows(), Math.round(seen.missing * scale), bars, true, true);
    }

    private static long missingIn(Job job, Column column) {
        try (Job.Step step = job.step("count missing values")) {
            Kernel isMissing = new IsMissing(column.type().isDouble(), false);
            long missing = new RowSet(job, DerivedColumn.of(DataType.LOGICAL, isMissing, column)).count();
            step.rows(column.rows(), missing);
            return missing;
        }
    }

    private static List<Tally> tallies(Histogram histogram, ZoneId zone) {
        return IntStream.range(0, histogram.bins().count())
                .mapToObj(bin -> new Tally(Interval.of(histogram.bins().range(bin), zone), histogram.count(bin)))
                .toList();
    }
}
