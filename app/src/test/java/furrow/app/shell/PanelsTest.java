package furrow.app.shell;

import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.look.Theme;
import furrow.app.settings.Preferences;
import furrow.app.text.Code;
import furrow.app.workspace.Workspace;
import furrow.engine.syntax.Place;
import java.io.IOException;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.TreeTableCell;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class PanelsTest extends WindowFixture {
    @Test
    void thePaletteRunsAnActionAndSettingsAreKept() {
        shortcut(KeyCode.P);
        type("contrast high\n");
        shortcut(KeyCode.EQUALS);
        shortcut(KeyCode.COMMA);
        robot.push(KeyCode.TAB).push(KeyCode.TAB);
        type("new york\n");
        robot.push(KeyCode.TAB).push(KeyCode.UP).push(KeyCode.ESCAPE);
        restart();
        Preferences kept = get(() -> live.window.settings().preferences().get());
        assertThat(kept.chosenTheme()).contains(Theme.HIGH_CONTRAST);
        assertThat(get(() -> robot.lookup(".status-bar .label")
                        .queryLabeled()
                        .getFont()
                        .getSize()))
                .isEqualTo(13);
        assertThat(live.bench.session().settings().zone().getId()).isEqualTo("America/New_York");
        assertThat(live.bench.session().settings().threads()).isEqualTo(1);
    }

    @Test
    void clearingTheCacheLeavesOpenTablesReadable() throws IOException {
        dropTrades();
        assertThat(live.bench.session().cache().bytes()).isPositive();
        shortcut(KeyCode.COMMA);
        robot.clickOn("Clear the cache").push(KeyCode.ESCAPE);
        live.await("an empty cache", () -> live.bench.session().cache().bytes() == 0);
        run("DT[, sum(price)]");
        expectRows("550.75");
    }

    @Test
    void eachNamedQueryKeepsItsOwnText() {
        shortcut(KeyCode.E);
        type("1 + 1");
        shortcut(KeyCode.N);
        type("2 + 2");
        shortcut(KeyCode.F2);
        type("four\n");

        robot.clickOn("Query 1");
        assertThat(scriptText()).isEqualTo("1 + 1");
        assertThat(get(() -> live.bench.editor().queries().all()))
                .containsExactly(
                        Workspace.Query.of("Query 1", Code.brackets("1 + 1")),
                        Workspace.Query.of("four", Code.brackets("2 + 2")));
    }

    @Test
    void theHistoryOutlivesTheWindowAndIsSearched() throws IOException {
        dropTrades();
        run("price > 100");
        run("sym == \"WREN\"");
        perform("query.close");
        restart();
        shortcut(KeyCode.DIGIT4);
        type("PRICE rows\n");
        assertThat(scriptText()).isEqualTo("price > 100");
    }

    @Test
    void aCallIsHighlightedInTheEditorAndComparedWithAnEarlierRun() throws IOException {
        dropTrades();
        run("trades[price > 99, .N, by = sym]");
        perform("panel.profiler");
        perform("profile.baseline");
        run("trades[price > 100, .N, by = sym]");
        Predicate<Node> filter = node -> node instanceof TreeTableCell<?, ?> cell
                && "filter".equals(cell.getText())
                && cell.getTableRow().isVisible();
        live.await("the filter's row", () -> robot.lookup(filter).tryQuery().isPresent());
        robot.clickOn(filter);
        assertThat(get(() -> live.bench.editor().highlighted().get()))
                .extracting(Place::text)
                .containsExactly("price > 100");
        live.await("the highlight", () -> script().getStyleOfChar(8).contains("profiled"));
        assertThat(get(() -> live.bench.profiler().calls().orElseThrow().children()))
                .filteredOn(call -> call.name().equals("filter"))
                .singleElement()
                .satisfies(call -> assertThat(call.change()).matches("[+−]\\d+%|[\\d.]+×"));
        perform("profile.timeline");
        live.await(
                "the timeline", () -> robot.lookup(".timeline .step").tryQuery().isPresent());
        assertThat(live.bench.activities().standing())
                .anyMatch(work -> work.title().equals("Scrolling") && work.nanos() > 0);
    }

    @Test
    void everyControlThatTakesInputHasAName() throws IOException {
        dropTrades();
        run("limit <- 1");
        perform("settings.open");
        assertThat(get(() -> live.stage.getScene().getRoot().lookupAll("*").stream()
                        .filter(node -> (node instanceof Button button
                                        && button.getText().isEmpty())
                                || node instanceof TextField
                                || node instanceof ListView
                                || node instanceof ComboBox)
                        .filter(node -> node.isVisible()
                                && !(node.getParent() instanceof Spinner || node.getParent() instanceof ComboBox))
                        .filter(node -> node.getAccessibleText() == null)
                        .map(Object::toString)
                        .toList()))
                .isEmpty();
    }
}
