package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.chart.ChartState;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

/** Two charts for a report, read as a user would and checked against DuckDB. */
class ReportChartsTest extends ChartFixture {
    private static final String SALES = """
            select date '2024-01-01' + (i * 37 % 366)::int as day, ['East', 'North', 'South', 'West & <Isles>'][i % 7 % 4 + 1] as region,
                (i * 7919 % 100000) / 100 as revenue from range(4000) rows(i)""";
    private static final String TICKS = """
            select timestamp '2024-03-04 09:30:00' + to_milliseconds(i * 7919 % 6000 * 3900) as ts,
                (10000 + i * 104729 % 977) / 100 as price, 1 + i * 31 % 500 as size from range(6000) rows(i)""";

    @Test
    void revenueByMonthHasALineForEachRegion() throws Exception {
        Path sales = open("sales.csv", SALES);
        act(() -> live.table()
                .pivots()
                .change(new Pivot(
                        List.of(new Key("day", "month")),
                        List.of(new Key("region", "")),
                        List.of(new Measure("sum", "revenue")))));
        live.awaitCells();
        act(() -> live.table().charting().set(true));
        expectCaption("12 rows");
        Set<String> months = new HashSet<>(ask("""
                select strftime(month, '%%b %%Y') || string_agg(chr(10) || region || ': ' || %s, '' order by region)
                from (select date_trunc('month', day) as month, region, sum(revenue) as total from '%s' group by all) group by month""".formatted("replace(format('{:,.2f}', total), '.00', '')", sales)));
        assertThat(readAll(50)).hasSize(12).isEqualTo(months);

        perform("chartView.options");
        type("Revenue & more");
        act(() -> robot.lookup(".plot").query().requestFocus());
        robot.clickOn((Node node) -> "North".equals(node.getAccessibleText()));
        live.await(
                "three lines", () -> robot.lookup(".picture .line").queryAll().size() == 3);
        save(folder.resolve("report.furrow"));
        ChartState saved = state();

        restart();
        expectCaption("12 rows");
        assertThat(state()).isEqualTo(saved);
        Path file = folder.resolve("report.svg");
        act(() -> live.bench.charts().export(file));
        live.awaitIdle();
        NodeList texts = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("text");
        assertThat(IntStream.range(0, texts.getLength())
                        .mapToObj(at -> texts.item(at).getTextContent()))
                .contains("Revenue & more", "Sum of revenue", "East", "South", "West & <Isles>", "Jan 2024")
                .doesNotContain("North", "12 rows");
        perform("chartExport.copy");
        assertThat(get(() -> Clipboard.getSystemClipboard().hasImage())).isTrue();
    }

    @Test
    void aDayOfTicksMakesCandlesWithVolume() throws Exception {
        Path ticks = open("ticks.csv", TICKS);
        perform("chartKind.candles");
        expectCaption("6,000 rows");
        choose(".period", "15 minutes");
        expectCaption("6,000 rows");
        List<String> candles = ask("""
                select format(replace('{} to under {}|open: {:g}|high: {:g}|low: {:g}|close: {:g}|size: {:,}|{} rows', '|', chr(10)),
                    strftime(bar, '%%Y-%%m-%%d %%H:%%M:%%S'), strftime(bar + interval 15 minute, '%%Y-%%m-%%d %%H:%%M:%%S'),
                    arg_min(price, ts), max(price), min(price), arg_max(price, ts), sum(size)::bigint, count(*))
                from (select time_bucket(interval 15 minute, ts) as bar, * from '%s') group by bar order by bar""".formatted(ticks));
        assertThat(readAll(26)).hasSize(26).containsExactlyElementsOf(candles);
    }

    /** What a screen reader hears at each stop of Page Down. */
    private Set<String> readAll(int stops) {
        return get(() -> {
            Node plot = robot.lookup(".plot").query();
            Set<String> heard = new LinkedHashSet<>();
            for (int stop = 0; stop < stops; stop++) {
                plot.fireEvent(
                        new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.PAGE_DOWN, false, false, false, false));
                heard.add(plot.getAccessibleText());
            }
            return heard;
        });
    }

    private Path open(String name, String query) throws SQLException {
        Path file = folder.resolve(name);
        ask("copy (" + query + ") to '" + file + "'; select ''");
        act(() -> live.drop(file));
        live.awaitCells();
        return file;
    }

    private static List<String> ask(String query) throws SQLException {
        List<String> answers = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                ResultSet rows = duck.createStatement().executeQuery(query)) {
            while (rows.next()) {
                answers.add(rows.getString(1));
            }
        }
        return answers;
    }
}
