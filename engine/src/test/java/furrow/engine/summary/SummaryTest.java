package furrow.engine.summary;

import static java.lang.Double.longBitsToDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Sessions;
import furrow.engine.chart.Samples;
import furrow.engine.chart.Samples.Sample;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextPool;
import furrow.engine.column.ValueText;
import furrow.engine.summary.Statistics.Figure;
import furrow.engine.summary.Statistics.Kind;
import furrow.engine.task.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
    @TempDir
    Path cache;

    @Test
    void countsAndExtremesMatchPlainLoops() {
        Samples.inJob(cache, Samples.SMALL, job -> {
            for (int seed = 0; seed < 400; seed++) {
                SplittableRandom random = new SplittableRandom(seed);
                Sample sample = Samples.sample(random, Samples.rows(random));
                boolean doubles = sample.type().isDouble();
                Comparator<Long> order = doubles
                        ? Comparator.comparingDouble(bits -> longBitsToDouble(bits))
                        : Comparator.naturalOrder();
                List<Long> present = sample.values().stream()
                        .filter(bits -> bits != null && !(doubles && Double.isNaN(longBitsToDouble(bits))))
                        .sorted(order)
                        .toList();
                Map<Long, Long> counts = present.stream()
                        .collect(Collectors.groupingBy(
                                bits -> doubles && bits == Long.MIN_VALUE ? 0 : bits, Collectors.counting()));

                Distribution distribution = Distribution.of(job, sample.column(job), Samples.ZONE);
                assertThat(distribution.missing()).isEqualTo(sample.values().size() - present.size());
                assertThat(distribution.bars().stream().mapToLong(Tally::rows).sum())
                        .isEqualTo(sample.keys().size());

                Statistics statistics = Statistics.of(job, sample.column(job), Samples.ZONE);
                Map<Kind, String> figures = texts(statistics);
                assertThat(statistics.figures()).noneMatch(Figure::estimated);
                assertThat(figures).containsEntry(Kind.DISTINCT, Integer.toString(counts.size()));
                assertThat(statistics.commonest())
                        .extracting(Tally::rows)
                        .isEqualTo(counts.values().stream()
                                .sorted(Comparator.reverseOrder())
                                .limit(10)
                                .toList());
                if (present.isEmpty()) {
                    assertThat(figures).hasSize(1);
                    continue;
                }
                assertThat(figures)
                        .containsEntry(Kind.MINIMUM, ValueText.of(sample.type(), present.getFirst(), Samples.ZONE))
                        .containsEntry(Kind.MAXIMUM, ValueText.of(sample.type(), present.getLast(), Samples.ZONE));
                long middle = present.get((present.size() - 1) / 2);
                if (!sample.type().isQuantity() || (present.size() % 2 == 1 && counts.size() > 11)) {
                    assertThat(figures)
                            .containsEntry(
                                    Kind.MEDIAN,
                                    ValueText.of(
                                            sample.type(),
                                            doubles && middle == Long.MIN_VALUE ? 0 : middle,
                                            Samples.ZONE));
                }
            }
        });
    }

    @Test
    void numbersGetTheFiguresThatRGives() {
        Samples.inJob(cache, Samples.SMALL, job -> {
            Column column = new Sample(DataType.INTEGER, Arrays.asList(10L, 1L, null, 4L, 1L)).column(job);
            assertThat(Statistics.of(job, column, Samples.ZONE).figures())
                    .extracting(Figure::text)
                    .containsExactly("3", "4", ValueText.of(Math.sqrt(18)), "1", "1", "1", "2.5", "5.5", "9.1", "10");
            Column huge = ArrayColumn.of(DataType.INTEGER, Long.MAX_VALUE, Long.MAX_VALUE - 1);
            assertThat(texts(Statistics.of(job, huge, Samples.ZONE)))
                    .containsEntry(Kind.MEDIAN, "9223372036854775806.5");
        });
    }

    @Test
    void theCodesOfADictionaryDecideNothing() {
        Samples.inJob(cache, Samples.SMALL, job -> {
            Column one = new ArrayColumn(
                    DataType.TEXT, new long[] {0, 1, 2, 2}, new BitSet(), TextPool.of(List.of("b", "a", "c")));
            Column other = new ArrayColumn(
                    DataType.TEXT,
                    new long[] {2, 1, 0, 0},
                    new BitSet(),
                    TextPool.of(List.of("c", "a", "b", "unused")));
            assertThat(Statistics.of(job, one, Samples.ZONE)).isEqualTo(Statistics.of(job, other, Samples.ZONE));
            assertThat(Distribution.of(job, other, Samples.ZONE).bars())
                    .extracting(tally -> tally.values().from())
                    .containsExactly("c", "b", "a");
        });
    }

    @Test
    void whatComesFromASampleIsCloseAndSaysSo() {
        Samples.inJob(cache, new Tuning(4096, 16, 1 << 18, 1 << 21, 4096), job -> {
            // A tenth is missing, a tenth is 7, and the others differ.
            List<Long> values = LongStream.range(0, 200_000)
                    .mapToObj(row -> row % 10 == 0 ? null : Long.valueOf(row % 10 == 1 ? 7 : row))
                    .toList();
            Column numbers = new Sample(DataType.INTEGER, values).column(job);
            Column texts = ArrayColumn.ofTexts(values.stream()
                    .map(value -> value == null ? null : "t" + value)
                    .toList());
            for (Column column : List.of(numbers, texts)) {
                Statistics statistics = Statistics.of(job, column, Samples.ZONE);
                assertThat(Long.parseLong(texts(statistics).get(Kind.DISTINCT)))
                        .isCloseTo(160_000L, withinPercentage(2));
                assertThat(statistics.estimated()).isTrue();
                assertThat(statistics.commonest()).hasSize(1);
                assertThat(statistics.commonest().getFirst().rows()).isCloseTo(20_000L, withinPercentage(10));
                Distribution glance = Distribution.glance(job, column, Samples.ZONE);
                assertThat(glance.sampled()).isTrue();
                assertThat(glance.missing()).isCloseTo(20_000L, withinPercentage(10));
                assertThat(Distribution.of(job, column, Samples.ZONE).missing()).isEqualTo(20_000L);
                assertThat(Statistics.glance(job, column, Samples.ZONE).figures())
                        .allMatch(Figure::estimated);
            }
            Statistics statistics = Statistics.of(job, numbers, Samples.ZONE);
            assertThat(statistics.figures())
                    .filteredOn(figure -> !figure.estimated())
                    .extracting(Figure::kind)
                    .containsExactly(Kind.MEAN, Kind.DEVIATION, Kind.MINIMUM, Kind.MAXIMUM);
            assertThat(Double.parseDouble(texts(statistics).get(Kind.MEDIAN))).isCloseTo(87_500.0, withinPercentage(2));
        });
    }

    @Test
    void onlyTheUnchangedColumnsOfAnImportHaveAnOrigin() throws IOException {
        Path file = Files.writeString(cache.resolve("t.csv"), "a,b\n1,x\n2,y\n");
        List<String> first = origins(file, "t");
        assertThat(first).doesNotContain("").doesNotHaveDuplicates().isEqualTo(origins(file, "t"));
        assertThat(origins(file, "t[, a := a + 1]")).containsExactly("", first.get(1));
        assertThat(origins(file, "t[a > 1]")).containsOnly("");
        Files.writeString(file, "a,b\n1,x\n3,y\n");
        assertThat(origins(file, "t")).doesNotContainAnyElementsOf(first);
    }

    private List<String> origins(Path file, String script) {
        try (Session session = new Session(Sessions.settings(cache))) {
            Sessions.open(session, file, "t");
            try (Result result = session.run(script)) {
                return result.snapshot().table().columns().stream()
                        .map(column -> session.origin(column).orElse(""))
                        .toList();
            }
        }
    }

    private static Map<Kind, String> texts(Statistics statistics) {
        return statistics.figures().stream().collect(Collectors.toMap(Figure::kind, Figure::text));
    }
}
