package furrow.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import furrow.engine.chart.Samples.Sample;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.task.Job;
import furrow.engine.task.Tuning;
import furrow.engine.time.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reductions with several series, and on scales that are not even, against plain loops. */
class SeriesTest {
    /** So little may be kept that the values of a box are sifted through finer and finer buckets. */
    private static final Tuning FRUGAL = new Tuning(64, 1 << 21, 1 << 18, 1 << 21, 1);

    private static final DataType SECONDS = new DataType(DataType.Kind.CLOCK, Unit.SECONDS);

    @TempDir
    Path cache;

    @Test
    void eachSeriesHasItsOwnRowsOnAnyScale() {
        Samples.inJob(
                cache,
                Samples.SMALL,
                job -> forSeeds(job, 200, random -> {
                    int rows = 1 + Samples.rows(random);
                    Sample x = Samples.sample(random, rows);
                    long[] groups = random.longs(rows, 0, 3).toArray();
                    long[] ys = random.longs(rows, -50, 50).toArray();
                    boolean logarithmic = x.type().isQuantity() && random.nextBoolean();
                    Column column = x.column(job);
                    Column y = ArrayColumn.of(DataType.INTEGER, ys);
                    Extent.of(job, column, Range.allowed(x.type(), logarithmic)).ifPresent(extent -> {
                        Gaps gaps = Range.isMoment(x.type()) ? Gaps.of(job, column, extent) : Gaps.NONE;
                        Scale scale = new Scale(extent, logarithmic, gaps);
                        Bins bins = random.nextBoolean() ? Bins.even(scale, 12) : Bins.round(scale, 12, Samples.ZONE);
                        assertThat(List.of(extent.first(), extent.last())).allMatch(bins.range()::contains);
                        Split split = split(job, groups).without(part -> part == 1);
                        Totals totals =
                                Totals.of(job, List.of(new Binned(column, bins), Split.WHOLE, split), Measure.sum(y));
                        Line line =
                                Line.of(job, new Binned(column, bins), List.of(split), y, Range.all(DataType.INTEGER));
                        for (int cell = 0; cell < bins.count() * split.count(); cell++) {
                            Range bin = bins.range(cell / split.count());
                            int part = cell % split.count();
                            LongSummaryStatistics own = IntStream.range(0, rows)
                                    .filter(row -> part != 1
                                            && split.values().get(part).equals("" + groups[row]))
                                    .filter(row -> x.key(row) != null && bin.contains(x.key(row)))
                                    .mapToLong(row -> ys[row])
                                    .summaryStatistics();
                            assertThat(totals.rows(cell / split.count(), 0, part))
                                    .isEqualTo(own.getCount());
                            assertThat(totals.value(cell / split.count(), 0, part))
                                    .isEqualTo((double) own.getSum());
                            assertThat(line.stretch(cell / split.count(), part)
                                            .map(Line.Stretch::high)
                                            .orElse(Long.MIN_VALUE))
                                    .isEqualTo(own.getMax());
                        }
                    });
                }));
    }

    @Test
    void boxesAreThoseOfTheSortedValues() {
        Samples.inJob(
                cache,
                FRUGAL,
                job -> forSeeds(job, 60, random -> {
                    int rows = random.nextInt(1, random.nextBoolean() ? 12 : 6000);
                    double tail = List.of(0.0, 1.0, 12.0).get(random.nextInt(3));
                    double grain = random.nextBoolean() ? 1 : 1e9;
                    double[] values = DoubleStream.generate(() -> random.nextInt(50) == 0
                                    ? Double.NaN
                                    : Math.rint(grain * random.nextGaussian() * Math.exp(tail * random.nextGaussian())))
                            .limit(rows)
                            .toArray();
                    long[] groups = random.longs(rows, 0, 3).toArray();
                    Split split = split(job, groups);
                    Column column = ArrayColumn.of(
                            DataType.DOUBLE,
                            DoubleStream.of(values)
                                    .mapToLong(Double::doubleToRawLongBits)
                                    .toArray());
                    Boxes boxes = Boxes.of(job, List.of(split), column, false);
                    for (int part = 0; part < split.count(); part++) {
                        long group = Long.parseLong(split.values().get(part));
                        double[] sorted = IntStream.range(0, rows)
                                .filter(row -> groups[row] == group)
                                .mapToDouble(row -> values[row])
                                .filter(Double::isFinite)
                                .sorted()
                                .toArray();
                        assertThat(boxes.box(part).isPresent()).isEqualTo(sorted.length > 0);
                        boxes.box(part).ifPresent(box -> check(box, sorted));
                    }
                }));
    }

    @Test
    void nightsAndWeekendsShrinkToOneStep() {
        Samples.inJob(cache, Samples.SMALL, job -> {
            // Hourly from 9:00 to 16:00, on Thursday, Friday and Monday.
            long[] times = LongStream.of(0, 1, 4)
                    .flatMap(day -> LongStream.rangeClosed(9, 16).map(hour -> 3600 * (24 * day + hour)))
                    .toArray();
            Column column = ArrayColumn.of(SECONDS, times);
            Range extent = Extent.of(job, column).orElseThrow();
            Scale scale = new Scale(extent, false, Gaps.of(job, column, extent));
            for (int row = 0; row < times.length; row++) {
                assertThat(scale.share(times[row])).isEqualTo(row / 23.0);
                assertThat(scale.at(row / 23.0)).isEqualTo(times[row]);
            }
        });
    }

    @Test
    void aLogarithmicScaleIsMarkedAtPowersOfTen() {
        Scale scale = new Scale(new Range(DataType.INTEGER, 3, 40_000), true, Gaps.NONE);
        assertThat(scale.ticks(6, Samples.ZONE).keys()).containsExactly(1, 10, 100, 1000, 10_000, 100_000);
        assertThat(scale.showing(new Range(DataType.INTEGER, 10, 1000)).at(0.5)).isEqualTo(100);
    }

    private static void check(Boxes.Box box, double[] sorted) {
        double low = quantile(sorted, 0.25);
        double high = quantile(sorted, 0.75);
        double reach = 1.5 * (high - low);
        double[] within = DoubleStream.of(sorted)
                .filter(value -> value >= low - reach && value <= high + reach)
                .toArray();
        double[] found = {box.lowWhisker(), box.lowQuartile(), box.median(), box.highQuartile(), box.highWhisker()};
        assertThat(found)
                .containsExactly(
                        new double[] {within[0], low, quantile(sorted, 0.5), high, within[within.length - 1]},
                        offset(0.0));
        assertThat(box.rows()).isEqualTo(sorted.length);
        assertThat(box.outliers()).isEqualTo(sorted.length - within.length);
        assertThat(box.marks()).allMatch(value -> value < box.lowWhisker() || value > box.highWhisker());
    }

    private static double quantile(double[] sorted, double probability) {
        double rank = (sorted.length - 1) * probability;
        double low = sorted[(int) Math.floor(rank)];
        double high = sorted[(int) Math.ceil(rank)];
        return low == high ? low : (1 - rank % 1) * low + rank % 1 * high;
    }

    private static Split split(Job job, long[] groups) {
        return Split.of(
                job, ArrayColumn.of(DataType.INTEGER, groups), 9, Measure.COUNT, Split.Order.VALUE, Samples.ZONE);
    }

    private static void forSeeds(Job job, int seeds, Consumer<SplittableRandom> test) {
        IntStream.range(0, seeds).forEach(seed -> job.scoped(() -> test.accept(new SplittableRandom(seed))));
    }
}
