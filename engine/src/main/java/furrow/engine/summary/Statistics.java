package furrow.engine.summary;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.chart.Measure;
import furrow.engine.chart.Range;
import furrow.engine.chart.Sampling;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Extreme;
import furrow.engine.group.Groups;
import furrow.engine.group.Moments;
import furrow.engine.kernel.Columns;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Figures about a column's present values, and the commonest of them.
 *
 * @param sampled whether everything here comes from a sample
 * @param estimated whether the counts of the commonest values do
 */
@Api
public record Statistics(List<Figure> figures, List<Tally> commonest, boolean sampled, boolean estimated) {
    private static final int[] PERCENTS = {5, 25, 50, 75, 95};
    private static final List<Kind> PERCENTILES =
            List.of(Kind.PERCENTILE_5, Kind.PERCENTILE_25, Kind.MEDIAN, Kind.PERCENTILE_75, Kind.PERCENTILE_95);

    /** What a figure says, in the order for display. */
    public enum Kind {
        DISTINCT,
        MEAN,
        DEVIATION,
        MINIMUM,
        PERCENTILE_5,
        PERCENTILE_25,
        MEDIAN,
        PERCENTILE_75,
        PERCENTILE_95,
        MAXIMUM
    }

    /** One figure, with all its digits. */
    public record Figure(Kind kind, String text, boolean estimated) {}

    /** From all rows. Only where millions of rows mostly differ are the distinct count and the percentiles estimates. */
    public static Statistics of(Job job, Column column, ZoneId zone) {
        Census census = Census.of(job, column);
        long distinct = census.isSample()
                ? Math.min(column.rows(), DistinctEstimate.of(job, column))
                : census.values().rows();
        List<Figure> figures = new ArrayList<>();
        figures.add(new Figure(Kind.DISTINCT, Long.toString(distinct), census.isSample()));
        if (Range.suits(column.type())) {
            figures.addAll(aggregates(job, column, zone));
            List<String> percentiles = census.percentiles(job, PERCENTS, zone);
            for (int i = 0; i < percentiles.size(); i++) {
                figures.add(new Figure(PERCENTILES.get(i), percentiles.get(i), census.isSample()));
            }
        }
        figures.sort(Comparator.comparing(Figure::kind));
        return new Statistics(figures, census.commonest(job, zone), false, census.isSample());
    }

    /** From a sample, without the figures that a sample cannot tell. A short column is read whole. */
    public static Statistics glance(Job job, Column column, ZoneId zone) {
        Column sample = Sampling.of(job, column, 2L * job.tuning().morselRows());
        Statistics seen = of(job, sample, zone);
        if (sample.rows() == column.rows()) {
            return seen;
        }
        List<Figure> figures = seen.figures.stream()
                .filter(figure ->
                        !List.of(Kind.DISTINCT, Kind.MINIMUM, Kind.MAXIMUM).contains(figure.kind))
                .map(figure -> new Figure(figure.kind, figure.text, true))
                .toList();
        return new Statistics(
                figures, Census.scaledIfCommon(seen.commonest, (double) column.rows() / sample.rows()), true, true);
    }

    private static List<Figure> aggregates(Job job, Column column, ZoneId zone) {
        DataType type = column.type();
        List<Aggregate> wanted = new ArrayList<>();
        for (boolean greatest : List.of(false, true)) {
            wanted.add(
                    new Aggregate(type, List.of(column), true, slots -> new Extreme(slots, greatest, type.isDouble())));
        }
        wanted.add(new Aggregate(DataType.INTEGER, List.of(column), true, Accumulators.Count::new));
        if (type.isQuantity()) {
            Column doubles = Measure.asDoubles(column);
            wanted.add(new Aggregate(DataType.DOUBLE, List.of(doubles), true, Accumulators.DoubleSum::new));
            wanted.add(new Aggregate(DataType.DOUBLE, List.of(doubles), true, slots -> new Moments(slots, 1, false)));
        }
        try (Job.Step step = job.step("aggregate")) {
            step.rows(column.rows(), 1);
            long[] results = Aggregation.run(job, Groups.single(column.rows()), wanted).stream()
                    .mapToLong(result -> Columns.get(result, 0))
                    .toArray();
            long count = results[2];
            List<Figure> figures = new ArrayList<>();
            if (count > 0) {
                figures.add(new Figure(Kind.MINIMUM, ValueText.of(type, results[0], zone), false));
                figures.add(new Figure(Kind.MAXIMUM, ValueText.of(type, results[1], zone), false));
            }
            if (count > 0 && type.isQuantity()) {
                figures.add(new Figure(Kind.MEAN, ValueText.of(longBitsToDouble(results[3]) / count), false));
            }
            if (count > 1 && type.isQuantity()) {
                figures.add(new Figure(
                        Kind.DEVIATION, ValueText.of(Math.sqrt(Math.max(0, longBitsToDouble(results[4])))), false));
            }
            return figures;
        }
    }
}
