package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.work.Activity;
import java.io.IOException;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class EditorTest extends WindowFixture {
    @Test
    void aMistakeIsUnderlinedWhileTyping() throws IOException {
        dropTrades();
        robot.clickOn(script());
        type("trades[prize > 1]");
        live.await("the underline", () -> script().getStyleOfChar(8).contains("mistake"));
        assertThat(get(() -> script().getStyleOfChar(1))).doesNotContain("mistake");
        assertThat(get(() -> script().getStyleOfChar(6))).contains("matched");
        assertThat(get(() -> robot.lookup(".explanation").queryLabeled().getText()))
                .contains("Line 1", "prize", "price");
    }

    @Test
    void aColumnIsCompletedFromTheList() throws IOException {
        dropTrades();
        robot.clickOn(script());
        type("trades[pri");
        robot.push(KeyCode.TAB);
        assertThat(get(() -> script().getText())).isEqualTo("trades[price");
    }

    @Test
    void onlyTheSelectionRunsAndItsFailureIsPlacedInTheWholeText() throws IOException {
        dropTrades();
        act(() -> script().replaceText("stopifnot(FALSE)\nprice > 200\nprize > 1"));
        act(() -> script().selectRange(17, 28));
        shortcut(KeyCode.ENTER);
        expectRows("ORCA|250|");

        act(() -> script().selectRange(29, 38));
        shortcut(KeyCode.ENTER);
        live.awaitIdle();
        assertThat(get(() -> live.bench.editor().mistake().get().orElseThrow().message()))
                .startsWith("Line 3: ");
    }

    @Test
    void aSecondFilterStartsFromTheTableAndNotFromTheFirstResult() throws IOException {
        dropTrades();
        run("price > 200");
        run("price < 100");
        expectRows("LYNX|99.25|NA");
    }

    @Test
    void anUpdateInTheMiddleOfAScriptReachesItsTab() throws IOException {
        dropTrades();
        run("trades[, half := price / 2]\nprint(nrow(trades))\n1");
        live.await(
                "the new column",
                () -> live.bench.tables().open().getFirst().grid().columns() == 4);
        assertThat(get(() -> List.copyOf(live.bench.scripts().output())))
                .anyMatch(line -> line.strip().equals("4"));
    }

    @Test
    void escapeCancelsAQueryAndTheNextOneRuns() throws IOException {
        dropTrades();
        live.run("data.table(row = 1:3e11)[, sum(sqrt(row))]");
        robot.push(KeyCode.ESCAPE);
        live.awaitIdle();
        assertThat(get(() -> live.bench.activities().recent().getFirst().state()))
                .isEqualTo(Activity.State.CANCELLED);
        assertThat(get(() -> List.copyOf(live.bench.notices().errors()))).isEmpty();
        run("DT[, .N]");
        expectRows("4");
    }
}
