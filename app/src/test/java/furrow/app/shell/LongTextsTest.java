package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.look.Controls;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

/** No text, however long, pushes a part of the window out of view. */
class LongTextsTest extends WindowFixture {
    private static final int COLUMNS = 40;
    private static final String LONG = "long_".repeat(45);

    @Test
    void everyPartStaysInsideTheSmallestWindow() throws IOException {
        act(() -> {
            live.stage.setWidth(live.stage.getMinWidth());
            live.stage.setHeight(live.stage.getMinHeight());
        });
        String row = line(column -> column == 0 ? "7" : "word " + LONG.repeat(column == 1 ? 20 : 1));
        Path file = write(LONG + ".csv", line(column -> LONG + column) + row.repeat(3));
        act(() -> live.drop(file));
        live.awaitCells();
        act(() -> live.grid().focus(0, 1, false));
        expectAllInside("long names and cells");

        act(() -> live.table().clicks().find("word", false));
        expectAllInside("a long query");

        for (int column = 1; column < 10; column++) {
            String name = LONG + column;
            act(() -> live.table().clicks().filter(name, LONG, false));
        }
        expectAllInside("many chips");
        assertThat(get(() -> live.window.pane().orElseThrow().grid().getHeight()))
                .isGreaterThan(100);

        Files.writeString(file, row + row);
        live.await(
                "the news of the change",
                () -> robot.lookup(".source-bar").queryAll().stream().anyMatch(Node::isVisible));
        act(() -> live.bench.notices().tell(LONG.repeat(20) + "\nmore".repeat(50)));
        expectAllInside("a changed file and a long status");

        perform("group.rows");
        perform("go.record");
        expectAllInside("the builder and the record");
        perform("pivot.builder");
        perform("go.record");

        act(() -> live.table().charting().set(true));
        expectAllInside("a chart");

        live.run("`" + LONG.repeat(20) + "` + 1");
        act(() -> IntStream.range(0, 4)
                .forEach(at -> live.bench.notices().report(FurrowException.value(at + "a line\n".repeat(100)))));
        expectAllInside("long errors");
        act(() -> live.bench.notices().errors().clear());
        live.await(
                "the errors to slide out",
                () -> robot.lookup(".notification-bar").queryAll().stream()
                        .allMatch(bar -> bar.getLayoutBounds().getHeight() == 0));

        for (String sheet : List.of("save.export", "remake.settings")) {
            perform(sheet);
            expectAllInside(sheet);
            robot.push(KeyCode.ESCAPE);
        }
    }

    @Test
    void theToolsTakeASecondLineRatherThanBeCut() throws IOException {
        act(() -> live.stage.setWidth(1000));
        Path file = write("wide.csv", line(column -> LONG + column) + line(_ -> LONG));
        act(() -> live.drop(file));
        live.awaitCells();
        Region find = robot.lookup(".strip .find").query();
        Region row = robot.lookup(".strip .go-to-row").query();
        Region value = robot.lookup(".strip .value").query();
        for (boolean beside : List.of(false, true, false)) {
            act(() -> live.window.side().shown().set(beside));
            expectAllInside("a panel: " + beside);
            expectAllInside("the next frame");
            assertThat(get(() -> top(find) > top(value) + value.getHeight())).isEqualTo(beside);
            for (Region field : List.of(find, row)) {
                assertThat(get(() -> field.getWidth() - field.prefWidth(-1))).isGreaterThan(-1);
            }
        }
    }

    private static double top(Node node) {
        return node.localToScene(0, 0).getY();
    }

    @Test
    void aLongTooltipIsWrappedAndCut() {
        Tooltip tooltip = Controls.tooltip(LONG.repeat(100));
        act(() -> tooltip.show(live.stage));
        assertThat(get(tooltip::getWidth)).isBetween(300.0, 720.0);
        assertThat(get(tooltip::getHeight)).isBetween(100.0, 480.0);
        act(tooltip::hide);
    }

    private static String line(IntFunction<String> cell) {
        return IntStream.range(0, COLUMNS).mapToObj(cell).collect(joining(",", "", "\n"));
    }

    private void expectAllInside(String state) {
        settle();
        List<String> outside = new ArrayList<>();
        act(() -> {
            layOut(live.stage.getScene());
            Parent root = live.stage.getScene().getRoot();
            findOutside(root, root.getLayoutBounds(), "", outside);
        });
        assertThat(outside).as(state).isEmpty();
    }

    /** Lists the outermost parts that reach beyond their parent. What scrolls or cuts its contents is not entered. */
    private static void findOutside(Node node, Bounds room, String path, List<String> outside) {
        if (!(node instanceof Region part) || !part.isVisible() || part.getWidth() * part.getHeight() == 0) {
            return;
        }
        Bounds own = part.localToScene(part.getLayoutBounds());
        String name = path + " " + part.getClass().getSimpleName() + part.getStyleClass();
        double excess = Math.max(
                Math.max(room.getMinX() - own.getMinX(), own.getMaxX() - room.getMaxX()),
                Math.max(room.getMinY() - own.getMinY(), own.getMaxY() - room.getMaxY()));
        if (excess > 2) {
            outside.add(name);
        } else if (!(part instanceof Labeled
                || part instanceof TextInputControl
                || part instanceof ScrollPane
                || part instanceof VirtualFlow
                || part instanceof TableView
                || part instanceof CodeArea
                || part instanceof Panels
                || part.getStyleClass().contains("tab-header-area"))) {
            part.getChildrenUnmodifiable().forEach(child -> findOutside(child, own, name, outside));
        }
    }
}
