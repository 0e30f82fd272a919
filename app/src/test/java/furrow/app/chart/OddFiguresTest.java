package furrow.app.chart;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.Sheet;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.PivotQuery;
import furrow.app.pivot.Tabulation;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chart shows no figure as another, and counts only the rows that it draws. */
class OddFiguresTest {
    private static final String ODD = """
        data.table(shop = c("a", "a", "b", "b"), way = c("till", "web", "till", "web"), x = c(Inf, 5, -2, 7))""";

    private Session session;

    @BeforeEach
    void open(@TempDir Path folder) {
        session = new Session(Settings.defaults().withCacheFolder(folder));
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void anInfiniteSumIsLeftOutAndBuriesNoOther() {
        Plot plot = plot(ODD, Kind.BAR, _ -> {});
        assertThat(plot.caption()).endsWith("3 rows; 1 missing or infinite");
        assertThat(plot.content(0).figures())
                .filteredOn(figure ->
                        figure instanceof Figure.Blocks bars && bars.style().equals("bar"))
                .extracting(figure -> ((Figure.Blocks) figure).areas().size())
                .containsExactly(1, 2);
    }

    @Test
    void rowsThatALogScaleLeavesOutAreNotCountedAsShown() {
        for (Kind kind : List.of(Kind.BAR, Kind.AREA, Kind.LINE, Kind.HEAT)) {
            assertThat(plot(ODD, kind, draft -> draft.set(ChartState.Option.LOG_Y, true))
                            .caption())
                    .endsWith("2 rows; 2 missing or not above zero");
        }
    }

    @Test
    void theEndsOfANarrowRampDiffer() {
        Plot plot =
                plot("data.table(shop = \"a\", way = c(\"till\", \"web\"), x = c(100.01, 100.04))", Kind.HEAT, _ -> {});
        assertThat(plot.key()).isEqualTo(new Plot.Ramp("x", "100.01", "100.04"));
    }

    @Test
    void aCandleOpensWithOpenInWhateverOrderItWasTicked() {
        String day = "data.table(day = as.IDate(\"2024-01-02\"), A.Close = 3, A.High = 4, A.Low = 1, A.Open = 2)";
        Plot plot = plot(day, Kind.CANDLES, draft -> {
            draft.x = "day";
            draft.y = List.of("A.Close", "A.High", "A.Low", "A.Open");
        });
        assertThat(plot.content(0).probe().spot(0.5, 0.5).orElseThrow().toString())
                .contains("open: 2", "close: 3");
    }

    @Test
    void aPivotsMeansAreNeitherAddedUpNorStacked() {
        assertThat(ofPivot("sum")).containsExactly(ChartState.SUM, ChartState.STACKED);
        assertThat(ofPivot("mean")).containsExactly(ChartState.MEAN, ChartState.GROUPED);
    }

    private List<String> ofPivot(String function) {
        Pivot pivot = new Pivot(
                List.of(new Key("shop", "")), List.of(new Key("way", "")), List.of(new Measure(function, "x")));
        try (Result rows = session.run("data.table(shop = \"a\", way = letters[1:6], x = 1:6)")) {
            Table table = rows.snapshot().table();
            session.bind("t", table);
            Tabulation.Refinement all = new Tabulation.Refinement("", false, List.of());
            try (Sheet sheet =
                    Tabulation.run(new PivotQuery(pivot, table, ""), "t", all, session, new Monitor("pivot"))) {
                ChartState state =
                        new Choices(sheet.table(), PivotShape.of(sheet, pivot), "", "").complete(ChartState.NONE);
                return List.of(state.measure(), state.stacking());
            }
        }
    }

    private Plot plot(String query, Kind kind, Consumer<ChartState.Draft> changes) {
        try (Result rows = session.run(query)) {
            ChartState state = ChartState.NONE.with(draft -> {
                draft.kind = kind.id();
                draft.x = "shop";
                draft.y = List.of("x");
                draft.series = "way";
            });
            return Plots.of(session, rows.snapshot().table(), state.with(changes), 800, 400);
        }
    }
}
