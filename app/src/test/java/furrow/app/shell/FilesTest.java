package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import furrow.app.look.Theme;
import furrow.app.profiler.Call;
import furrow.app.tables.OpenTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.TreeTableView;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.controlsfx.control.NotificationPane;
import org.junit.jupiter.api.Test;

class FilesTest extends WindowFixture {
    @Test
    void dropAFileTypeAFilterAndSeeCellsAndCosts() throws IOException {
        dropTrades();
        expectRows("ORCA|101.50|first", "LYNX|99.25|NA", "ORCA|250.00|", "WREN|100.00|=1+1");
        perform("panel.profiler");
        assertThat(profilerRows().getFirst().name()).isEqualTo("Import trades.csv");
        assertThat(profilerRows().stream().skip(1)).anyMatch(call -> call.rowsOut() == 4);

        robot.clickOn(script());
        type("price > 100");
        shortcut(KeyCode.ENTER);

        expectRows("ORCA|101.5|first", "ORCA|250.0|");
        assertThat(get(live.stage::getTitle)).isEqualTo("Result – Furrow");
        assertThat(profilerRows().getFirst().name()).isEqualTo("price > 100");
        assertThat(profilerRows().stream().skip(1))
                .anyMatch(call -> call.rowsIn() == 4 && call.rowsOut() == 2 && call.calls() > 0 && call.nanos() > 0);
    }

    @Test
    void badFilesAreNamedWithTheirCauseAndTheWindowGoesOn() throws IOException {
        Map<Path, String> causes = Map.of(
                folder.resolve("gone.csv"), "no such file",
                write("nothing.csv", ""), "empty",
                Files.write(folder.resolve("noise.csv"), new byte[] {127, 'E', 'L', 'F', 2, 1, 0, 0, 0, 0, 3, 0, 62}),
                        "binary",
                // Unreadable even for root, who ignores permissions.
                Files.createSymbolicLink(folder.resolve("loop.csv"), folder.resolve("loop.csv")), "symbolic link");
        NotificationPane notification = robot.lookup(".notification-pane").query();
        causes.forEach((file, cause) -> {
            act(() -> live.drop(file));
            live.awaitIdle();
            assertThat(get(notification::isShowing)).isTrue();
            assertThat(get(notification::getText).lines().toList().getLast())
                    .contains(file.getFileName().toString(), cause);
            assertThat(get(() -> live.bench.tables().open().size())).isZero();
        });
        dropTrades();
        assertThat(live.rowsInView()).hasSize(4);
    }

    @Test
    void aChangedFileIsReadAgainIntoItsTabUnlessTheTableWasEdited() throws IOException {
        dropTrades();
        Path file = write("trades.csv", "a,b\n1,2\n");
        act(() -> live.drop(file));
        expectRows("1|2");

        run("trades[, c := 3]");
        act(() -> live.drop(file));
        expectRows("1|2");
        assertThat(get(() ->
                        live.bench.tables().open().stream().map(OpenTable::name).toList()))
                .containsExactly("trades", "trades_2");
    }

    @Test
    void closingATabForgetsAFileButKeepsWhatAScriptMade() throws IOException {
        dropTrades();
        run("dear <- trades[price > 200]");
        shortcut(KeyCode.W);
        shortcut(KeyCode.W);
        assertThat(get(() -> live.bench.tables().open().size())).isZero();
        assertThat(live.bench.session().variables()).extracting("name").containsExactly("dear");

        robot.clickOn(".variable");
        expectRows("ORCA|250|");
    }

    @Test
    void theSampleOpensAndItsQueryRuns() {
        robot.clickOn("Try sample trades and quotes");
        live.await("both tables", () -> live.bench.tables().variables().size() == 2);
        live.awaitCells();
        shortcut(KeyCode.ENTER);
        live.awaitCells();
        // Eight shares, five days, and 78 five-minute bars in a day.
        assertThat(get(() -> live.grid().rows())).isBetween(3100L, 8L * 5 * 78);
        assertThat(live.rowsInView().getFirst()).startsWith("IBEX|2024-03-04 14:30:00");
    }

    @Test
    void realFilesShowTheirRows() {
        Path inspections =
                Path.of(System.getProperty("furrow.root"), "../shared/corpus/chicago-food/train_20140830.csv");
        assumeTrue(Files.exists(inspections), "the public test files are not here");
        act(() -> live.drop(inspections));
        live.awaitCells();
        assertThat(get(() -> live.grid().rows())).isGreaterThan(1000);
        assertThat(live.rowsInView()).hasSizeGreaterThan(5).noneMatch(row -> row.startsWith("?"));
    }

    @Test
    void eachThemeColoursTheGrid() throws IOException {
        dropTrades();
        for (Theme theme : Theme.values()) {
            act(() -> live.window.actions().get("theme." + theme).perform());
            Color corner = get(() -> {
                Node grid = live.window.pane().orElseThrow().grid();
                Bounds place = grid.localToScene(grid.getLayoutBounds());
                WritableImage picture = live.stage.getScene().snapshot(null);
                return picture.getPixelReader().getColor((int) place.getMaxX() - 40, (int) place.getMaxY() - 20);
            });
            assertThat(corner.getBrightness() < 0.5).isEqualTo(theme != Theme.LIGHT);
        }
    }

    private List<Call> profilerRows() {
        TreeTableView<Call> tree = robot.lookup("#calls").query();
        live.await("the profiler's tree", () -> tree.getExpandedItemCount() > 0);
        return get(() -> IntStream.range(0, tree.getExpandedItemCount())
                .mapToObj(row -> tree.getTreeItem(row).getValue())
                .toList());
    }
}
