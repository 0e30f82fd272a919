package furrow.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.chart.Samples.Sample;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.task.Job;
import furrow.engine.task.Tuning;
import furrow.engine.time.Unit;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReductionsTest {
    @TempDir
    Path cache;

    @Test
    void extentsAndHistogramsMatchPlainLoops() {
        forSeeds((job, random) -> {
            Sample sample = Samples.sample(random, Samples.rows(random));
            Column column = sample.column(job);
            List<Long> keys = sample.keys();
            Optional<Range> extent = Extent.of(job, column);
            assertThat(extent)
                    .isEqualTo(
                            keys.isEmpty()
                                    ? Optional.empty()
                                    : Optional.of(
                                            new Range(sample.type(), Collections.min(keys), Collections.max(keys))));
            extent.ifPresent(all -> {
                assertThat(Range.parse(
                                all.type(),
                                List.of(all.text(all.first(), Samples.ZONE), all.text(all.last(), Samples.ZONE))))
                        .contains(all);
                int most = random.nextInt(1, 60);
                Histogram whole = Histogram.of(job, column, Bins.round(all, most, Samples.ZONE));
                assertThat(whole.rows()).isEqualTo(keys.size());
                assertThat(whole.bins().count()).isLessThanOrEqualTo(most + 3);
                for (Histogram histogram : List.of(whole, Histogram.of(job, column, even(all, 0.2, 0.7, most)))) {
                    for (int bin = 0; bin < histogram.bins().count(); bin++) {
                        assertThat(histogram.count(bin))
                                .isEqualTo(keys.stream()
                                        .filter(histogram.bins().range(bin)::contains)
                                        .count());
                    }
                }
            });
        });
    }

    @Test
    void linesAndDensitiesMatchPlainLoops() {
        forSeeds((job, random) -> {
            int rows = Samples.rows(random);
            Sample x = Samples.sample(random, rows);
            Sample y = Samples.sample(random, rows);
            Bins across = even(Extent.of(job, x.column(job)).orElse(new Range(x.type(), 0, 0)), 0.1, 1, 9);
            Bins up = even(Extent.of(job, y.column(job)).orElse(new Range(y.type(), 0, 0)), 0, 0.8, 5);
            Binned binned = new Binned(x.column(job), across);
            long[] density = new long[across.count() * up.count()];
            Density.of(job, List.of(binned, new Binned(y.column(job), up)), Split.WHOLE)
                    .forEach((cell, count, _) -> density[cell] = count);
            List<Line.Stretch> expected = new ArrayList<>();
            for (int bin = 0; bin < across.count(); bin++) {
                Range range = across.range(bin);
                List<Integer> inside = IntStream.range(0, rows)
                        .boxed()
                        .filter(row -> x.key(row) != null && y.key(row) != null && range.contains(x.key(row)))
                        .sorted(Comparator.comparing(x::key))
                        .toList();
                List<Long> ys = inside.stream().map(y::key).toList();
                if (!inside.isEmpty()) {
                    expected.add(new Line.Stretch(
                            ys.size(),
                            x.key(inside.getFirst()),
                            ys.getFirst(),
                            x.key(inside.getLast()),
                            ys.getLast(),
                            Collections.min(ys),
                            Collections.max(ys)));
                }
                for (int cell = 0; cell < up.count(); cell++) {
                    assertThat(density[bin * up.count() + cell])
                            .isEqualTo(
                                    ys.stream().filter(up.range(cell)::contains).count());
                }
            }
            Line line = Line.of(job, binned, List.of(), y.column(job), Range.all(y.type()));
            assertThat(IntStream.range(0, across.count()).boxed().flatMap(bin -> line.stretch(bin).stream()))
                    .isEqualTo(expected);
        });
    }

    @Test
    void blocksThatLieInOneBinAreCountedUnread() {
        Samples.inJob(cache, Tuning.DEFAULT, job -> {
            Column rows = new SequenceColumn(0, 3_000_000_000L);
            Histogram histogram =
                    Histogram.of(job, rows, Bins.round(Extent.of(job, rows).orElseThrow(), 3, ZoneOffset.UTC));
            assertThat(IntStream.range(0, 3).mapToLong(histogram::count)).containsOnly(1_000_000_000L);
            assertThat(job.span().child("count by bin").note()).isEqualTo("skipped 45775 of 45777 blocks");
        });
    }

    @Test
    void timesStepByTheClockOfTheZone() {
        assertThat(ticks("2024-03-09T12:00:00Z", "2024-03-11T02:00:00Z", 2))
                .containsExactly("2024-03-09T00:00:00-05:00", "2024-03-10T00:00:00-05:00", "2024-03-11T00:00:00-04:00");
        assertThat(ticks("2024-11-03T05:10:00Z", "2024-11-03T06:20:00Z", 3))
                .containsExactly(
                        "2024-11-03T01:00:00-04:00",
                        "2024-11-03T01:30:00-04:00",
                        "2024-11-03T01:00:00-05:00",
                        "2024-11-03T01:30:00-05:00");
        assertThat(ticks("2024-02-10T00:00:00Z", "2024-08-01T00:00:00Z", 2))
                .containsExactly(
                        "2024-01-01T00:00:00-05:00",
                        "2024-04-01T00:00:00-04:00",
                        "2024-07-01T00:00:00-04:00",
                        "2024-10-01T00:00:00-04:00");
    }

    @Test
    void aSplitKeepsTheValuesWithTheGreatestMeasure() {
        Samples.inJob(cache, Samples.SMALL, job -> {
            Column x = ArrayColumn.ofTexts(Arrays.asList("z", "a", null, "a", "z", "m", null, null));
            Column y = new Sample(DataType.INTEGER, Arrays.asList(1L, 5L, 2L, null, 2L, null, 2L, 2L)).column(job);
            Split commonest = Split.of(job, x, 3, Measure.COUNT, Split.Order.APPEARANCE, Samples.ZONE);
            assertThat(commonest.values()).containsExactly("z", "a", null);
            assertThat(commonest.different()).isEqualTo(4);
            assertThat(heights(job, commonest, Measure.COUNT)).containsExactly(2, 2, 3);
            assertThat(Split.of(job, x, 2, Measure.sum(y), Split.Order.VALUE, Samples.ZONE)
                            .values())
                    .containsExactly("a", null);
            assertThat(Split.of(job, x, 1, Measure.mean(y), Split.Order.VALUE, Samples.ZONE)
                            .values())
                    .containsExactly("a");

            Split all = Split.of(job, x, 9, Measure.COUNT, Split.Order.APPEARANCE, Samples.ZONE);
            assertThat(heights(job, all, Measure.sum(y))).containsExactly(3, 5, 6, 0);
            assertThat(heights(job, all, Measure.mean(y))).containsExactly(1.5, 5, 2, Double.NaN);
            assertThat(Split.of(job, y, 9, Measure.COUNT, Split.Order.VALUE, Samples.ZONE)
                            .values())
                    .containsExactly("1", "2", "5", null);
            assertThat(Split.isAffordable(job, new SequenceColumn(0, 3_000_000_000L)))
                    .isFalse();
        });
    }

    @Test
    void aCancelledReductionStops() {
        Samples.inJob(cache, Samples.SMALL, job -> {
            job.monitor().cancel();
            assertThatThrownBy(() -> Extent.of(job, new SequenceColumn(0, 1000)))
                    .hasMessageContaining("cancelled");
        });
    }

    private static Bins even(Range whole, double from, double to, int count) {
        return Bins.even(new Scale(new Range(whole.type(), whole.at(from), whole.at(to)), false, Gaps.NONE), count);
    }

    private static double[] heights(Job job, Split split, Measure measure) {
        Totals totals = Totals.of(job, List.of(split), measure);
        return IntStream.range(0, split.count()).mapToDouble(totals::value).toArray();
    }

    private static List<String> ticks(String from, String to, int most) {
        Range range = new Range(
                new DataType(DataType.Kind.INSTANT, Unit.MILLISECONDS),
                Instant.parse(from).toEpochMilli(),
                Instant.parse(to).toEpochMilli());
        return LongStream.of(Ticks.over(range, most, Samples.ZONE).keys())
                .mapToObj(key -> range.text(key, Samples.ZONE))
                .toList();
    }

    private void forSeeds(BiConsumer<Job, SplittableRandom> test) {
        Samples.inJob(
                cache,
                Samples.SMALL,
                job -> IntStream.range(0, 600)
                        .forEach(seed -> job.scoped(() -> test.accept(job, new SplittableRandom(seed)))));
    }
}
