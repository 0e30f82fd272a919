package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.VerticalDirection;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class GridTest extends WindowFixture {
    @Test
    void threeBillionRowsScrollToTheLastByKeysBarWheelAndNumber() {
        run("data.table(row = 1:3e9)");
        robot.clickOn(cell(0, 0));
        shortcut(KeyCode.END);
        assertThat(lastInView()).isEqualTo("3000000000");
        robot.push(KeyCode.UP);
        assertThat(get(() -> live.grid().selection().row())).isEqualTo(2_999_999_998L);

        shortcut(KeyCode.G);
        type("2,147,483,650");
        robot.push(KeyCode.ENTER);
        live.awaitCells();
        assertThat(get(() -> live.grid().shown(live.grid().selection().row(), 0)))
                .contains("2147483650");

        long top = get(() -> live.grid().visible().firstRow());
        robot.moveTo(cell(top + 2, 0)).scroll(1, VerticalDirection.DOWN);
        assertThat(get(() -> live.grid().visible().firstRow())).isBetween(top + 1, top + 5);

        // Without a display the robot cannot hold a thumb, so the bar is set to where a drag to its end leaves it.
        ScrollBar bar = robot.lookup(".grid > .scroll-bar:vertical").query();
        act(() -> bar.setValue(bar.getMax()));
        assertThat(lastInView()).isEqualTo("3000000000");
    }

    @Test
    void twelveThousandColumnsScrollToTheLast() throws IOException {
        String names = IntStream.rangeClosed(1, 12_000).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
        Path file = write("wide.csv", names + "\n" + names.replace("c", "") + "\n");
        act(() -> live.drop(file));
        live.awaitCells();
        robot.clickOn(cell(0, 0)).push(KeyCode.END);
        assertThat(lastInView()).endsWith("|11999|12000");
    }

    @Test
    void aHeaderClickSortsByAQueryAndLeavesTheVariableAlone() throws IOException {
        Path file = write("odd.csv", "\"a `b` \"\"c\"\"\",n\n2,x\n3,y\n1,z\n");
        act(() -> live.drop(file));
        live.awaitCells();
        robot.clickOn(cell(-1, 0));
        expectRows("1|z", "2|x", "3|y");
        robot.clickOn(cell(-1, 0));
        expectRows("3|y", "2|x", "1|z");
        robot.clickOn(".query-bar .query");
        assertThat(get(() -> script().getText())).isEqualTo("odd[order(-`a \\`b\\` \"c\"`)]");
        robot.clickOn(cell(-1, 0));
        expectRows("2|x", "3|y", "1|z");

        run("n != \"x\"");
        robot.clickOn(cell(-1, 0));
        expectRows("1|z", "3|y");
    }

    @Test
    void aDraggedRangeIsCopied() throws IOException {
        dropTrades();
        robot.drag(cell(1, 1)).dropTo(cell(2, 2)).push(KeyCode.SHIFT, KeyCode.DOWN);
        shortcut(KeyCode.C);
        live.awaitIdle();
        assertThat(get(() -> Clipboard.getSystemClipboard().getString())).isEqualTo("99.25\t\n250\t\"\"\n100\t'=1+1\n");
    }

    @Test
    void aCopyIsGuardedUnlessExactAndIsPastedBackAsItWas() {
        run("data.table(`@who` = c('=1+1', ' -x', \"'=a\"), n = -5)");
        perform("copy.all");
        perform("copy.exactNames");
        live.awaitIdle();
        assertThat(get(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo("@who\tn\n=1+1\t-5\n\" -x\"\t-5\n'=a\t-5\n");

        perform("copy.names");
        live.awaitIdle();
        assertThat(get(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo("'@who\tn\n'=1+1\t-5\n' -x\t-5\n'=a\t-5\n");
        assertThat(get(live.bench.notices().status()::get)).contains("3 formula-like texts");

        perform("open.paste");
        live.await("the pasted table", () -> !live.table().isResult());
        awaitRows("=1+1|-5", " -x|-5", "'=a|-5");
        assertThat(get(() -> live.grid().name(0))).isEqualTo("@who");
    }

    @Test
    void aColumnIsResizedByItsEdgeAndFittedByADoubleClick() throws IOException {
        dropTrades();
        Bounds before = cell(-1, 1);
        robot.drag(before.getMaxX() - 1, before.getCenterY()).dropBy(150, 0);
        Bounds wide = cell(-1, 1);
        assertThat(wide.getWidth()).isBetween(before.getWidth() + 140, before.getWidth() + 160);
        robot.doubleClickOn(wide.getMaxX() - 1, wide.getCenterY());
        assertThat(cell(-1, 1).getWidth()).isEqualTo(before.getWidth());
        assertThat(get(() -> live.grid().marks().sort())).isEmpty();
    }

    private String lastInView() {
        live.awaitCells();
        return live.rowsInView().getLast();
    }
}
