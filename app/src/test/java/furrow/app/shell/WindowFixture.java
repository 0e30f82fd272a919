package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.LiveWindow;
import furrow.app.grid.GridView;
import furrow.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.util.NodeQueryUtils;

/** A window for each test, driven by a robot's keys and clicks. */
abstract class WindowFixture {
    static final String TRADES = """
            sym,price,note
            ORCA,101.5,first
            LYNX,99.25,
            ORCA,250,""
            WREN,100,=1+1
            """;

    final FxRobot robot = new FxRobot();

    @TempDir
    Path folder;

    LiveWindow live;

    @BeforeEach
    void openWindow() {
        live = new LiveWindow(
                Settings.defaults().withCacheFolder(folder.resolve("cache")).withZone(ZoneOffset.UTC));
        robot.targetWindow(live.stage);
    }

    @AfterEach
    void closeWindow() {
        live.close();
    }

    /** Quits, starts again, and waits until all is back. */
    void restart() {
        closeWindow();
        openWindow();
    }

    void perform(String action) {
        act(() -> live.window.actions().get(action).perform());
    }

    void save(Path file) {
        act(() -> {
            live.bench.notices().tell("");
            live.window.workspace().saveAs(file);
        });
        live.await("the save", () -> live.bench.notices().status().get().startsWith("Saved"));
    }

    /** Waits until the grid shows these rows. */
    void awaitRows(String... rows) {
        live.await(
                List.of(rows).toString(),
                () -> live.window.workspace().isReady()
                        && live.isFilled()
                        && live.bench.activities().running().isEmpty()
                        && live.shownRows().equals(List.of(rows)));
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    void dropTrades() throws IOException {
        Path file = write("trades.csv", TRADES);
        act(() -> live.drop(file));
        live.awaitCells();
    }

    void run(String script) {
        live.run(script);
        live.awaitCells();
    }

    void type(String text) {
        robot.write(text, 0);
    }

    void shortcut(KeyCode... keys) {
        robot.press(KeyCode.SHORTCUT).push(keys).release(KeyCode.SHORTCUT);
    }

    /** Where a cell is on the screen; row -1 is the header. */
    Bounds cell(long row, int column) {
        live.await("the grid's layout", () -> layOut(live.stage.getScene()));
        return get(() -> {
            GridView grid = live.window.pane().orElseThrow().grid();
            return grid.localToScreen(grid.boundsOf(row, column));
        });
    }

    void expectRows(String... rows) {
        live.awaitCells();
        assertThat(live.rowsInView()).containsExactly(rows);
    }

    /** Waits until the summaries are complete and laid out. */
    void settle() {
        live.awaitIdle();
        live.await("the summaries", () -> live.bench.summaries().isSettled() && layOut(live.stage.getScene()));
    }

    /** Whether nothing is left to place. A tab's content is laid out apart, so the root alone does not tell. */
    static boolean layOut(Scene scene) {
        scene.getRoot().applyCss();
        scene.getRoot().layout();
        return !scene.getRoot().isNeedsLayout();
    }

    /** Clicks a bin or a value in the column summary. */
    void pickInSummary(String label) {
        settle();
        robot.clickOn((Node node) -> node.getStyleClass().contains("pick")
                && node.getAccessibleText().startsWith(label + ": "));
        live.awaitCells();
    }

    void clickButton(String name) {
        settle();
        robot.clickOn((Node node) -> node instanceof Button && name.equals(node.getAccessibleText()));
    }

    void chooseColumn(String button, String name) {
        clickButton(button);
        live.await(
                "the list of columns",
                () -> robot.lookup(".chooser .text-field").tryQuery().isPresent());
        robot.clickOn(".chooser .text-field");
        type(name);
        robot.push(KeyCode.ENTER).targetWindow(live.stage);
        live.await(
                "the list to close", () -> robot.lookup(".chooser").tryQuery().isEmpty());
        live.awaitCells();
    }

    /** The control that a screen reader calls so. */
    Node named(String name) {
        var query = (Supplier<List<Node>>) () ->
                List.copyOf(robot.lookup((Node node) -> name.equals(node.getAccessibleText())
                                && NodeQueryUtils.isVisible().test(node))
                        .queryAll());
        live.await(
                name,
                () -> !query.get().isEmpty() && layOut(query.get().getFirst().getScene()));
        return get(query).getFirst();
    }

    String scriptText() {
        CodeArea area = script();
        return get(() -> area.getText());
    }

    CodeArea script() {
        return robot.lookup("#script").query();
    }
}
