package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.cli.FurrowCommand;
import furrow.app.cli.Terminal;
import furrow.app.text.Code;
import furrow.app.workspace.Workspace;
import furrow.engine.Variable;
import furrow.engine.syntax.Language;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SqlWindowTest extends WindowFixture {
    @Test
    void typedSqlIsColouredCompletedCheckedRunAndRecalled() throws IOException {
        dropTrades();
        robot.clickOn(script());
        type("select PRI");
        robot.push(KeyCode.TAB);
        type(", prize from trades");
        assertThat(scriptText()).isEqualTo("select price, prize from trades");
        live.await("the underline", () -> script().getStyleOfChar(15).contains("mistake"));
        assertThat(get(() -> script().getStyleOfChar(0))).contains("token-keyword");

        act(() -> script().replaceText("SELECT 1;\nSELECT sym FROM DT WHERE price > 200;\nSELECT nothing"));
        act(() -> script().moveTo(15));
        shortcut(KeyCode.SHIFT, KeyCode.ENTER);
        awaitRows("ORCA");

        run("price < 100");
        shortcut(KeyCode.DIGIT4);
        type("200\n");
        assertThat(get(() -> live.bench.editor().queries().all()))
                .extracting(Workspace.Query::code)
                .containsExactly(
                        Code.brackets("price < 100"), new Code(Language.SQL, "SELECT sym FROM DT WHERE price > 200"));
    }

    @Test
    void whatSqlMakesChangesAndDropsOutlivesTheWindow() throws IOException {
        dropTrades();
        run("limit <- 100");
        run("""
                CREATE TABLE dear AS SELECT sym, price FROM trades WHERE price > $limit;
                CREATE TABLE spare AS SELECT 'NEWT' AS sym, 5.5 AS price""");
        run(
                "INSERT INTO dear SELECT * FROM spare; UPDATE dear SET price = price * 2; DELETE FROM dear WHERE price > 400");
        awaitRows("ORCA|203", "NEWT|11");
        live.run("DROP TABLE spare; DROP TABLE trades");
        live.await("the tabs to close", () -> live.bench.tables().open().size() == 2);
        run("CREATE TABLE spare AS SELECT 1 AS other");
        run("SELECT sum(price) AS total FROM DEAR WHERE price > $limit");
        Path file = folder.resolve("study.furrow");
        save(file);

        restart();

        awaitRows("203");
        assertThat(get(() -> live.bench.tables().variables().stream()
                        .map(Variable::name)
                        .toList()))
                .containsExactlyInAnyOrder("limit", "dear", "spare");
        assertThat(get(() -> List.copyOf(live.bench.tables().losses()))).isEmpty();
        assertThat(get(() -> live.bench.editor().language().get())).isEqualTo(Language.SQL);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, new PrintWriter(out, true, UTF_8), () -> false);
        FurrowCommand.run(terminal, _ -> {}, "query", "-w", file.toString(), "--name", "Query 1", "--set", "limit=1");
        assertThat(out.toString(UTF_8)).isEqualTo("total\n612.5\n");
    }

    @Test
    void theSettingMakesQueriesBeginInSqlAndShowsClicksInIt() throws IOException {
        robot.clickOn((Node node) -> "SQL is the language of new queries".equals(node.getAccessibleText()));
        assertThat(robot.lookup(".welcome .code").queryLabeled().getText()).startsWith("SELECT");
        restart();
        dropTrades();
        assertThat(get(() -> live.bench.editor().language().get())).isEqualTo(Language.SQL);

        act(() -> live.table().clicks().filter("price", ">100", false));
        live.await("the filter", () -> live.grid().rows() == 2);
        act(() -> live.grid().arrange(live.grid().arrangement().withHidden(List.of("note"), true)));
        perform("rows.edit");
        live.await("the query", () -> !live.bench.editor().text().get().isEmpty());

        assertThat(scriptText()).isEqualTo("SELECT * EXCLUDE (note)\nFROM trades\nWHERE price > 100");
    }
}
