package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.welcome.Sample;
import furrow.app.workspace.Workspace;
import furrow.app.workspace.WorkspaceFile;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** A day's work by clicks: filter, five-minute bars, a chart, save, restart, and the same view. */
class TradesJourneyTest extends WindowFixture {
    private static final long BAR_SECONDS = 300;

    @Test
    void clickedBarsAndTheirChartReturnAfterARestart() throws IOException {
        Path trades = Sample.write(folder, new Monitor("sample")).stream()
                .filter(file -> file.endsWith("trades.csv"))
                .findFirst()
                .orElseThrow();
        act(() -> live.drop(trades));
        live.awaitCells();
        List<String> lines = Files.readAllLines(trades);
        List<String> names = List.of(lines.getFirst().split(",", -1));
        TreeMap<Long, Long> volumes = lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .filter(cells -> cells[names.indexOf("sym")].equals("ORCA"))
                .collect(Collectors.groupingBy(
                        cells -> Instant.parse(cells[names.indexOf("ts")]).getEpochSecond() / BAR_SECONDS,
                        TreeMap::new,
                        Collectors.summingLong(cells -> Long.parseLong(cells[names.indexOf("size")]))));

        robot.clickOn(cell(0, names.indexOf("sym")));
        shortcut(KeyCode.I);
        pickInSummary("ORCA");
        shortcut(KeyCode.I);
        clickButton("Group and pivot");
        chooseColumn("Add a row key", "ts");
        settle();
        robot.clickOn((Node node) -> "Bin of ts".equals(node.getAccessibleText()));
        shortcut(KeyCode.A);
        type("5 minutes\n");
        live.await("five-minute bars", () -> live.grid().rows() == volumes.size() + 1);
        chooseColumn("Add a measure", "size");
        live.await("the volumes", () -> live.grid().columns() == 3);
        live.awaitCells();
        List<String> bars = live.rowsInView();
        assertThat(bars.getFirst())
                .startsWith("2024-03-04 14:30:00")
                .endsWith("|" + volumes.firstEntry().getValue());
        assertThat(get(() -> live.table().query().get()))
                .contains("sym == \"ORCA\"", "lowerBin(ts, 5 * MINUTE)", "sum(size");

        robot.clickOn("Chart");
        awaitChart(volumes.size());
        Path file = folder.resolve("bars.furrow");
        save(file);
        Workspace saved = get(live.window.workspace()::capture);
        assertThat(saved.tabs().getFirst().chart().kind()).isEqualTo("line");

        restart();
        awaitChart(volumes.size());
        assertThat(get(live.window.workspace()::capture)).isEqualTo(saved).isEqualTo(WorkspaceFile.read(file));
        live.await("the title", () -> live.stage.getTitle().equals("trades – bars – Furrow"));
        robot.clickOn("Grid");
        live.awaitCells();
        assertThat(live.rowsInView().subList(0, 5)).isEqualTo(bars.subList(0, 5));
    }

    private void awaitChart(int rows) {
        live.await(
                "the chart",
                () -> live.bench.charts().caption().equals(Optional.of(rows + " rows"))
                        && robot.lookup(".picture .line").tryQuery().isPresent()
                        && layOut(live.stage.getScene()));
    }
}
