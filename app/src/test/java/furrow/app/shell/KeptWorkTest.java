package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.engine.Snapshot;
import furrow.engine.io.ExportFormat;
import furrow.engine.task.Monitor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import org.junit.jupiter.api.Test;

/** Work that steps alone could not bring back, or would bring back changed. */
class KeptWorkTest extends StepsFixture {
    @Test
    void aTableWrittenOverItsSourceStartsFromThatFile() throws IOException {
        open("p.csv", "px\n10\n");
        execute("before <- p[, .(half = px / 2)]; p[, px := px * 2]; fwrite(p, '@p.csv')");
        assertThat(get(() -> live.bench.tables().journal().recipe("p")))
                .singleElement()
                .isInstanceOf(Step.Source.class);
        restart();
        assertThat(value("c(p$px, before$half)")).isEqualTo("V1 20 5");
        assertThat(notices()).isEmpty();
        act(() -> live.bench.tables().show("p"));
        performAndWait("remake.reload");
        performAndWait("remake.tables");
        assertThat(value("c(p$px, before$half)")).isEqualTo("V1 20 5");
    }

    @Test
    void typesThatTheFileCannotHoldSurviveUntilItIsReloaded() throws IOException {
        open("p.csv", "px\n10\n");
        execute("p[, px := as.decimal(px * 2, 2)]; fwrite(p, '@p.csv'); p[, px := px + 1]; fwrite(p, '@p.csv')");
        restart();
        assertThat(value("p")).isEqualTo("px 21.00");
        act(() -> live.bench.tables().show("p"));
        performAndWait("remake.reload");
        restart();
        assertThat(value("p")).isEqualTo("px 21");
    }

    @Test
    void aTableWhoseFileWasWrittenOverKeepsItsRowsUntilThatChangesAgain() throws IOException {
        open("p.csv", "px\n10\n30\n");
        execute("fwrite(p[px > 20], '@p.csv')");
        restart();
        assertThat(value("p")).isEqualTo("px 10 30");
        live.await(
                "the mark",
                () -> live.window.tabs().getTabs().getFirst().getText().equals("p (out of date)"));
        write("p.csv", "px\n50\n");
        restart();
        assertThat(value("p")).isEqualTo("px 50");
        assertThat(notices()).contains("p.csv has changed");
    }

    @Test
    void theSampleOfTheSecondVersionOpensWhole() {
        openWorkspace(Path.of(System.getProperty("furrow.root"), "app/src/test/samples/version-2/study.furrow")
                .normalize());
        assertThat(notices()).isEmpty();
        assertThat(Stream.of("mended[, .(id, px)]", "prices", "extra", "c(k, parts$n['first'], parts$rows$k)")
                        .map(this::value))
                .containsExactly("id,px a,1.5 b,0", "px 20.00", "id a b", "V1 2 2 2");
        perform("close.undo");
        awaitRows("00501|1");
    }

    @Test
    void anExportOverTheSourceIsNotEditedTwice() throws IOException {
        Path file = open("p.csv", "px\n10\n");
        execute("p[, px := px * 2]");
        try (Snapshot rows = live.bench.session().snapshot("p").orElseThrow()) {
            live.bench.session().export(rows.table(), ExportFormat.CSV, file, new Monitor("export"));
        }
        restart();
        assertThat(value("p")).isEqualTo("px 20");
    }

    @Test
    void aWorkspaceSavedBeforeTheWriteHoldsItsEditsBack() throws IOException {
        open("p.csv", "px\n10\n");
        execute("p[, px := px * 2]");
        save(folder.resolve("study.furrow"));
        execute("fwrite(p, '@p.csv')");
        openWorkspace(folder.resolve("study.furrow"));
        assertThat(notices()).contains("p is missing", "`p[, px := px * 2]`", "may hold its effect already");
        performAndWait("remake.anyway");
        awaitRows("40");
    }

    @Test
    void rowsFromDatabasesAndStandardInputReturnAndMoveWithTheWorkspace() throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                Statement sql = connection.createStatement()) {
            sql.executeUpdate("create table items as select 1 as id, 'pipe' as name union all select 2, null");
        }
        act(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, "zip\tn\n00501\t7\n")));
        perform("open.paste");
        awaitRows("00501|7");
        act(() -> live.bench.tables().close(live.table()));
        InputStream real = System.in;
        try {
            System.setIn(new ByteArrayInputStream("a\n1\n2\n".getBytes(UTF_8)));
            execute("""
                    piped <- fread('-'); db <- dbConnect('jdbc:sqlite:@shop.db')
                    items <- dbGetQuery(db, 'select * from items'); items[, id := id * 10]
                    names <- setNames(dbGetQuery(db, 'select * from items')$id, c('x', 'y'))
                    both <- lapply(list(one = 1, two = 2), function(k) dbGetQuery(db, paste('select', k, 'as k')))
                    dbGetQuery(db, 'select count(*) as n from items')""");
        } finally {
            System.setIn(real);
        }
        Map<String, String> before = values();
        assertThat(before).containsKeys("pasted", "piped", "items", "names", "both", Step.RESULT);
        performAndWait("remake.tables");
        assertThat(notices()).isEmpty();
        assertThat(live.bench.session().database("db")).isPresent();
        restart();
        assertThat(values()).isEqualTo(before);
        assertThat(get(() -> List.copyOf(live.bench.tables().losses())))
                .extracting(Replay.Loss::variable)
                .containsExactly("db");

        save(Files.createDirectory(folder.resolve("here")).resolve("shop.furrow"));
        closeWindow();
        Path moved = Files.move(
                folder.resolve("here"),
                Files.createDirectories(folder.resolve("far")).resolve("away"));
        Files.move(folder.resolve("cache"), folder.resolve("another machine's"));
        openWindow();
        openWorkspace(moved.resolve("shop.furrow"));
        assertThat(values()).isEqualTo(before);
        assertThat(value("c(names['y'], both$two$k)")).isEqualTo("V1 2 2");
        assertThat(get(() -> live.window.workspace().title().get())).isEqualTo("shop");

        act(() -> before.keySet().forEach(live.bench.tables()::remove));
        save(moved.resolve("shop.furrow"));
        restart();
        save(moved.resolve("shop.furrow"));
        assertThat(moved.toFile().list()).containsExactly("shop.furrow");
    }

    @Test
    void aWorkspaceOfTheFirstVersionHoldsItsEditsBackToo() throws IOException {
        write("p.csv", "px\n10\n");
        Path old = write("old.furrow", """
                {"furrow-workspace": 1, "zone": "UTC", "variables": ["p"],
                 "steps": [{"do": "open", "table": "p", "file": "p.csv"},
                           {"do": "run", "lines": ["p[, px := px * 2]"], "uses": ["p"], "makes": ["p"]}]}""");
        openWorkspace(old);
        execute("fwrite(p, 'p.csv')");
        openWorkspace(old);
        assertThat(notices()).contains("p is missing", "may hold its effect already");
    }

    @Test
    void keptRowsOutliveTheWorkspaceThatTheyWereSavedFrom() throws IOException {
        open("t.csv", "n\n1\n");
        execute("u <- t[, .(n = n * 2)]; fwrite(data.table(n = 5), '@t.csv')");
        Path first = Files.createDirectory(folder.resolve("first")).resolve("w.furrow");
        save(first);
        openWorkspace(first);
        save(folder.resolve("second.furrow"));
        Files.move(first.getParent(), folder.resolve("gone"));
        performAndWait("remake.tables");
        assertThat(get(() -> live.bench.notices().status().get()))
                .endsWith("From kept rows, until you run their queries: u");
        restart();
        assertThat(value("c(t$n, u$n)")).isEqualTo("V1 1 2");
    }

    @Test
    void anEarlierResultReturnsThoughItsFileWasWrittenOver() throws IOException {
        write("t.csv", "n\n1\n");
        execute("fread('@t.csv')");
        execute("data.table(other = 0)");
        execute("fwrite(data.table(n = 7), '@t.csv')");
        act(() -> live.table().go(-1));
        awaitRows("1");
        restart();
        awaitRows("1");
    }

    @Test
    void aVariableThatIsGoneDoesNotTakeTheCurrentTablesPlace() throws IOException {
        open("t.csv", "n\n1\n");
        execute("DT <- data.table(n = 100); old <- DT[, n]");
        act(() -> {
            live.bench.tables().remove("DT");
            live.bench.tables().show("t");
        });
        execute("new <- DT[, n]");
        restart();
        assertThat(value("c(old, new)")).isEqualTo("V1 100 1");
    }

    @Test
    void aPasswordIsKeptNowhereAndCostsNoTable() throws IOException {
        open("t.csv", "n\n1\n");
        String login = "dbConnect('jdbc:sqlite:" + folder.resolve("shop.db") + "', 'me', ";
        String selected = "word <- 'zq7'";
        act(() -> {
            live.bench.editor().text().set(selected + "\n" + login + "word)");
            live.bench.scripts().run(0, selected.length());
        });
        awaitReady();
        act(() -> live.bench.tables().set("typed", "zq7"));
        execute(login + "typed)");
        execute("{ t[, n := n * 2]; " + login + "'zq7') }");
        restart();
        assertThat(value("t")).isEqualTo("n 2");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1))
                        .as(file.toString())
                        .doesNotContain("zq7");
            }
        }
    }

    @Test
    void whatAFailedLoopLeftReturns() throws IOException {
        open("t.csv", "n\n1\n");
        execute(
                "for (k in 1:5) { t[, n := n * 10]; add <- do.call(function(a) function(x) x + a, list(a = k)); stopifnot(k < 2) }");
        restart();
        assertThat(value("c(t$n, k, add(1))")).isEqualTo("V1 100 2 3");
        assertThat(notices()).isEmpty();
    }

    @Test
    void anEditByPositionNeverHitsAnotherRecord() throws IOException {
        open("chg.csv", "id,px\na,1\nb,2\n");
        execute("chg[2, px := 0]; chg[, twice := px * 2]");
        write("chg.csv", "id,px\nnew,9\na,1\nb,2\n");
        String edited = "id,px,twice a,1,2 b,0,0";
        performAndWait("remake.reload");
        assertThat(value("chg")).isEqualTo(edited);
        assertThat(notices()).contains("chg stays as it was", "`chg[2, px := 0]`", "positions");
        restart();
        assertThat(value("chg")).isEqualTo(edited);
        assertThat(notices()).contains("chg stays as it was");
        live.await(
                "the mark",
                () -> live.window.tabs().getTabs().getFirst().getText().equals("chg (out of date)"));
        robot.clickOn("Run Anyway");
        awaitRows("new|9|18", "a|0|0", "b|2|4");
        restart();
        awaitRows("new|9|18", "a|0|0", "b|2|4");
        assertThat(notices()).isEmpty();
        write("chg.csv", "id,px\nb,2\nc,3\n");
        restart();
        awaitRows("new|9|18", "a|0|0", "b|2|4");
    }

    @Test
    void aFileThatAScriptReusesGivesEachTableItsOwnRows() {
        execute("""
                fwrite(data.table(a = 1), '@t.csv'); first <- fread('@t.csv')
                fwrite(data.table(a = 2), '@t.csv'); second <- fread('@t*.csv')
                for (k in 3:4) { fwrite(data.table(a = k), '@t.csv'); if (k == 3) third <- fread('@t.csv') }
                replacePartition(data.table(a = 5), '@store', d = 1); s <- fread('@store'); fifth <- s[d == 1, .(a)]
                replacePartition(data.table(a = 6), '@store', d = 1)""");
        restart();
        assertThat(value("c(first$a, second$a, third$a, fifth$a, s[, a])")).isEqualTo("V1 1 2 3 5 6");
        assertThat(notices()).isEmpty();
    }

    @Test
    void aReloadLeavesOtherTablesAloneAndAChangeBetweenStartsIsTold() throws IOException {
        open("other.csv", "b\n1\n");
        open("t.csv", "a\n1\n");
        execute("t[, twice := a * 2]");
        write("t.csv", "a\n5\n");
        write("other.csv", "b\n2\n");
        performAndWait("remake.reload");
        assertThat(value("c(t$twice, other$b)")).isEqualTo("V1 10 1");
        restart();
        assertThat(value("c(t$twice, other$b)")).isEqualTo("V1 10 2");
        assertThat(notices()).contains("other.csv has changed").doesNotContain("t.csv");
    }

    @Test
    void statementsThatWorkedTogetherWorkAlone() throws IOException {
        open("t.csv", "size\n4\n6\n");
        execute("size = t[, sum(size)]\nhalf = size / 2");
        restart();
        assertThat(value("half + 0")).isEqualTo("V1 5");
    }

    @Test
    void aFilesProblemsStayListedAfterItsTableIsMadeAgain() throws IOException {
        open("t.csv", "a,b\n1,2\n3\n4,5\n");
        execute("t[, c := 1]; u <- fread('@t.csv')");
        for (Runnable again : List.<Runnable>of(
                () -> performAndWait("remake.tables"), this::restart, () -> performAndWait("close.tab"))) {
            again.run();
            assertThat(get(() -> List.copyOf(live.bench.sources().problems())))
                    .extracting(flaw -> flaw.source().table())
                    .containsExactlyInAnyOrder("t", "u");
        }
    }

    @Test
    void aStepThatFailsIsToldOnOneLine() throws IOException {
        open("t.csv", "a\n1\n");
        execute("t[, b := a * 2]");
        write("t.csv", "other\n1\n");
        performAndWait("remake.reload");
        assertThat(notices())
                .startsWith("t stays as it was: `t[, b := a * 2]` fails: no column or variable named `a`")
                .doesNotContain("^");
    }

    @Test
    void aLongQueryThatIsClosedStaysInTheHistory() throws IOException {
        act(() -> live.bench.editor().text().set("# " + "long ".repeat(5000) + "end"));
        perform("query.close");
        restart();
        assertThat(Files.readString(folder.resolve("cache/settings/history.json")))
                .contains("long end");
    }

    @Test
    void aClosedTabKeepsItsPivot() throws IOException {
        open("t.csv", "k,v\na,1\na,2\n");
        perform("group.rows");
        awaitRows("a|2", "Total|2");
        performAndWait("close.tab");
        restart();
        assertThat(get(() -> live.bench.tables().open().size())).isZero();
        perform("close.undo");
        awaitRows("a|2", "Total|2");
    }

    @Test
    void theResultKeepsItsClicksWhenAllIsMadeAgain() throws IOException {
        open("t.csv", "v\n1\n2\n");
        run("t[, .(w = v * 2)]");
        act(() -> live.table().addFilter("w > 2"));
        awaitRows("4");
        write("t.csv", "v\n1\n3\n");
        perform("remake.tables");
        awaitRows("6");
    }

    @Test
    void aSavedQueryGivesNoAnswerFromOtherValuesThanWereGiven() throws IOException {
        open("t.csv", "n\n1\n5\n");
        execute("limit <- 0; DT[, n := n * 2]; dear <- fread('@t.csv')[n > limit]; t <- copy(t)");
        Path other = write("other.csv", "n\n7\n");
        Path file = folder.resolve("w.furrow");
        act(() -> live.bench.editor().text().set("c(t$n, DT$n, nrow(dear), limit)"));
        save(file);
        assertThat(query(file, other.toString(), "--set", "limit=3")).isEqualTo("V1 2 10 7 1 3");
        execute("fwrite(t, '@t.csv')");
        act(() -> live.bench.editor().text().set("c(nrow(dear), limit)"));
        save(file);
        assertThat(query(file)).isEqualTo("V1 2 0");
        assertThat(query(file, "--set", "limit=3"))
                .contains("dear is missing", "own `limit`")
                .doesNotContain("V1");
    }

    /** What the command line prints for a workspace's first query, on one line. */
    private String query(Path workspace, String... more) {
        String name = get(() -> live.bench.editor().queries().selected().get());
        return query(workspace, name, List.of(more));
    }

    @Test
    void aSavedWorkspacesScriptsFindFilesBesideIt() throws IOException {
        write("near.csv", "a\n1\n");
        save(folder.resolve("w.furrow"));
        execute("fwrite(fread('near.csv')[, .(b = a + 1)], 'made.csv')");
        assertThat(folder.resolve("made.csv")).hasContent("b\n2\n");
    }
}
