package furrow.app.chart;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.filter.Filter;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.chart.Range;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.summary.Distribution;
import furrow.engine.summary.Statistics;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is picked in a chart or a summary, the filter written for it keeps just the rows that were counted. */
class PicksTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final String[] TEXTS = {
        "\"a \"\"b\"\"\"", "`tick`", "\"two\nlines\"", "日本語", "back\\slash", "\"\"", "\"NA\"", ""
    };
    private static final String[] ODD = {
        "0", "-0.0", "NaN", "Inf", "-Inf", "", "1.7976931348623157e308", "-1.7976931348623157e308", "5e-324"
    };

    @TempDir
    Path folder;

    private Session session;
    private Snapshot table;

    @BeforeEach
    void importEveryType() throws IOException {
        SplittableRandom random = new SplittableRandom(4);
        StringBuilder csv =
                new StringBuilder("\"odd `name`\n\"\"x\"\"\",tenths,odd,whole,huge,flag,day,time,instant,clock\n");
        for (int row = 0; row < 500; row++) {
            csv.append(String.join(
                            ",",
                            TEXTS[random.nextInt(TEXTS.length)],
                            Double.toString(random.nextInt(-40, 40) / 10.0),
                            ODD[random.nextInt(ODD.length)],
                            row % 7 == 0 ? "" : Integer.toString(random.nextInt(-500, 500)),
                            Long.toString(Long.MAX_VALUE - random.nextInt(300)),
                            List.of("TRUE", "FALSE", "").get(row % 3),
                            LocalDate.ofEpochDay(19_000 + random.nextInt(900)).toString(),
                            "%02d:59:59".formatted(random.nextInt(24)),
                            // Around the hour that New York's clocks repeat.
                            Instant.ofEpochSecond(1_730_610_000 + random.nextInt(9000), random.nextInt(1_000_000_000))
                                    .toString(),
                            "2024-03-10 %02d:30:00".formatted(random.nextInt(6))))
                    .append('\n');
        }
        session = new Session(Settings.defaults().withCacheFolder(folder).withZone(ZONE));
        session.open(Files.writeString(folder.resolve("t.csv"), csv), "t", new Monitor("open"), Snapshot::close)
                .snapshot()
                .close();
        table = session.run("t[, span := instant - min(instant)][, money := as.decimal(tenths * 1.37, 2)]")
                .snapshot();
        assertThat(table.table().columns().stream()
                        .map(column -> column.type().kind())
                        .distinct())
                .hasSize(DataType.Kind.values().length);
    }

    @AfterEach
    void close() {
        table.close();
        session.close();
    }

    @Test
    void inASummary() {
        for (String name : table.table().names()) {
            Column column = table.table().column(table.table().position(name));
            Distribution distribution = session.compute(new Monitor(""), job -> Distribution.of(job, column, ZONE));
            Statistics statistics = session.compute(new Monitor(""), job -> Statistics.of(job, column, ZONE));
            assertThat(count(Picks.missing(name))).isEqualTo(distribution.missing());
            assertThat(Stream.concat(distribution.bars().stream(), statistics.commonest().stream()))
                    .isNotEmpty()
                    .allSatisfy(tally -> {
                        String condition = Picks.within(name, column.type(), tally.values());
                        assertThat(count(condition)).as(condition).isEqualTo(tally.rows());
                    });
        }
    }

    @Test
    void amongBars() {
        for (String name : table.table().names()) {
            for (Kind kind : List.of(Kind.BAR, Kind.HISTOGRAM)) {
                Plot plot = plot(kind, name, _ -> {});
                Probe probe = plot.content(0).probe();
                long all = 0;
                for (double bar : probe.stops()) {
                    long rows = count(plot, 0, Area.band(bar, bar));
                    assertThat(probe.spot(bar, 0).orElseThrow().text())
                            .contains("\n" + Figures.count(rows, "row") + " (");
                    all += rows;
                }
                assertThat(count(plot, 0, Area.band(0, 1))).as(name).isEqualTo(all);
            }
        }
    }

    @Test
    void acrossAllOfALineOrAScatterPlot() {
        for (String name : Choices.names(table.table(), Range::suits)) {
            for (Kind kind : List.of(Kind.LINE, Kind.SCATTER)) {
                Plot plot = plot(kind, name, _ -> {});
                assertThat(plot.caption()).as(name).startsWith(Figures.count(count(plot, 0, Area.band(0, 1)), "row"));
                assertThat(plot.content(0).x().marks())
                        .hasSizeGreaterThan(1)
                        .allMatch(mark -> mark.share() >= 0 && mark.share() <= 1);
            }
        }
    }

    @Test
    void acrossThePanelsAndShownSeriesOfEveryKind() {
        String texts = table.table().names().getFirst();
        for (String name : table.table().names()) {
            for (Kind kind : Kind.values()) {
                Plot plot = plot(kind, name, draft -> {
                    draft.series = texts;
                    draft.panels = "flag";
                    draft.hidden = List.of("日本語", "NA");
                    draft.set(ChartState.Option.NO_GAPS, true);
                    draft.set(ChartState.Option.LOG_X, name.length() % 2 == 0);
                });
                long rows = IntStream.range(0, plot.panels().size())
                        .mapToLong(panel -> count(plot, panel, Area.band(0, 1)))
                        .sum();
                assertThat(plot.caption())
                        .as(kind + " of " + name)
                        .matches("(.* in )?" + Figures.count(rows, "row") + ".*");
            }
        }
    }

    private Plot plot(Kind kind, String x, Consumer<ChartState.Draft> more) {
        ChartState wanted = ChartState.NONE.with(draft -> {
            draft.kind = kind.id();
            draft.x = x;
            draft.y = kind == Kind.BAR ? List.of() : List.of("tenths");
            more.accept(draft);
        });
        return Plots.of(session, table.table(), wanted, 490, 295);
    }

    private long count(Plot plot, int panel, Area picked) {
        return count(QueryText.all(plot.pick(panel, picked).orElseThrow().conditions()));
    }

    private long count(String condition) {
        assertThat(Filter.of(condition).onlyCompares()).as(condition).isTrue();
        try (Result result = session.run("t[" + condition + "]")) {
            return result.snapshot().table().rows();
        }
    }
}
