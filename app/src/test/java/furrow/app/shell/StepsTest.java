package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.SortOrder;
import furrow.app.steps.Edit;
import furrow.engine.Variable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Tab;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class StepsTest extends StepsFixture {
    @Test
    void editsRunInOrderAndSayWhatTheyChanged() throws IOException {
        open("t.csv", "id,px\na,1\nb,\nc,3\n");
        act(() -> {
            live.bench.steps().apply(Edit.of("t", "Fix", "t[3, px := 4L]").atRows("3"));
            live.bench.steps().apply(Edit.of("t", "Cap px", "t[px > 2 | is.na(px), px := 2L]"));
        });
        awaitRows("a|1", "b|2", "c|2");
        assertThat(get(() -> live.bench.notices().status().get())).isEqualTo("Cap px: 2 cells changed");
        restart();
        awaitRows("a|1", "b|2", "c|2");
    }

    @Test
    void thePanelEditsMovesAndDeletesStepsByKeysAndClicks() throws IOException {
        open("t.csv", "px\n1\n");
        execute("t[, px := px + 1]; t[, px := px * 10]");
        awaitRows("20");
        perform("steps.panel");
        settle();
        shortcut(KeyCode.UP);
        awaitRows("11");

        robot.push(KeyCode.ENTER).push(KeyCode.LEFT);
        type(" * fx");
        robot.push(KeyCode.ENTER);
        live.await(
                "the cause",
                () -> robot.lookup(".step-editor .reason")
                        .queryLabeled()
                        .getText()
                        .contains("`fx`"));
        robot.eraseText(2);
        type("3");
        robot.push(KeyCode.ENTER);
        awaitRows("31");

        robot.moveTo("t[, px := px + 1]");
        clickButton("Delete the step");
        awaitRows("30");
    }

    @Test
    void aRemovedOrRenamedTableKeepsItsPlaceAndItsView() throws IOException {
        open("t.csv", "n\n1\n2\n");
        act(() -> live.table().clicks().filter("n", ">1", false));
        awaitRows("2");
        open("u.csv", "n\n5\n");
        act(() -> live.bench.tables().show("t"));
        performAndWait("whole.remove");
        awaitRows("5");
        perform("undo.back");
        awaitRows("2");

        perform("whole.rename");
        type("u");
        robot.push(KeyCode.ENTER);
        assertThat(get(() -> robot.lookup(".sheet .hint").queryLabeled().getText()))
                .contains("already");
        type("nits");
        robot.push(KeyCode.ENTER);
        live.await("the query", () -> live.table().query().get().startsWith("units["));
        awaitRows("2");
        assertThat(get(() ->
                        live.window.tabs().getTabs().stream().map(Tab::getText).toList()))
                .containsExactly("units", "u");
        assertThat(get(() -> List.copyOf(live.bench.tables().variables())))
                .extracting(Variable::name)
                .containsExactly("units", "u");
        assertThat(get(live.stage::getTitle)).isEqualTo("units – Furrow");
        assertThat(value("DT")).isEqualTo("n 1 2");
    }

    @Test
    void theViewFollowsItsColumnsAndTheStatusItsTab() throws IOException {
        open("other.csv", "x\n1\n");
        open("t.csv", "id,px,n\na,1,7\nb,2,8\nc,3,9\n");
        act(() -> {
            live.grid().moveColumn(1, 0);
            live.table().clicks().filter("px", ">1", false);
            live.table().clicks().sort(new SortOrder("px", true), false);
        });
        awaitRows("3|c|9", "2|b|8");
        execute("setnames(t, 'px', 'unit price'); t[, n := n * 10]");
        awaitRows("3|c|90", "2|b|80");
        assertThat(get(() -> live.grid().marks().typed())).isEqualTo(Map.of("unit price", ">1"));
        execute("t[, `unit price` := NULL]");
        awaitRows("a|70", "b|80", "c|90");
        assertThat(notices()).isEmpty();

        act(() -> live.bench.tables().show("other"));
        assertThat(get(() -> live.bench.notices().status().get())).startsWith("Opened other");
        act(() -> live.bench.tables().show("t"));
        assertThat(get(() -> live.bench.notices().status().get())).startsWith("3 rows in");
    }
}
