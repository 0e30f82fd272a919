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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
        act(() -> script().appendText("; SELECT nothing FROM dear"));
        live.await(
                "a mistake in what has not run",
                () -> live.bench
                        .editor()
                        .mistake()
                        .get()
                        .filter(mistake -> mistake.place().text().equals("nothing"))
                        .isPresent());
        perform("undo.back");
        live.await("the tables to return", () -> live.bench.tables().variables().size() == 4);
        perform("undo.forward");
        live.await("them to go again", () -> live.bench.tables().variables().size() == 2);
        run("CREATE VIEW spare AS SELECT count(*) AS n FROM dear; DELETE FROM dear WHERE sym = 'none'");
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
        assertThat(query(file, "--set", "limit=1")).isEqualTo("total\n612.5\n");

        Path written = folder.resolve("written");
        String stored = Files.readString(file);
        for (String effect : List.of(
                "1; COPY trades TO '%s'",
                "fwrite(trades, '%s')",
                "* FROM fwrite(trades, '%s')",
                "dbConnect('jdbc:sqlite:%s')",
                "1; ATTACH '%s'")) {
            Files.writeString(
                    file, stored.replace("'NEWT' AS sym, 5.5 AS price", effect.replace("%s", written.toString())));
            assertThat(query(file)).contains("dear is missing");
            assertThat(written).doesNotExist();
        }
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

    /** What the workspace's query prints, with its warnings. */
    private static String query(Path workspace, String... options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, new PrintWriter(out, true, UTF_8), () -> false);
        FurrowCommand.run(
                terminal,
                _ -> {},
                Stream.concat(Stream.of("query", "-w", workspace.toString(), "--name", "Query 1"), Stream.of(options))
                        .toArray(String[]::new));
        return out.toString(UTF_8);
    }
}
