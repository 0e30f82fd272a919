package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangingFilesTest extends WindowFixture {
    @Test
    void aChangedFileMarksItsTabUntilItIsReloaded() throws IOException {
        dropTrades();
        write("trades.csv", "a,b\n1,2\n");
        awaitTitle("trades (out of date)");
        live.awaitCells();
        robot.clickOn("Reload");
        awaitRows("1|2");
        awaitTitle("trades");
    }

    @Test
    void aReloadKeepsWhatAScriptAdded() throws IOException {
        Path file = open("a,b\n1,2\n");
        run("log[, c := a + b]");
        append(file, "3,4\n");
        awaitTitle("log (out of date)");
        perform("remake.reload");
        awaitRows("1|2|3", "3|4|7");
    }

    @Test
    void aReloadThatFailsKeepsTheRows() throws IOException {
        Files.delete(open("a,b\n1,2\n"));
        awaitTitle("log (out of date)");
        perform("remake.reload");
        live.await("the error", () -> live.bench.notices().errors().toString().contains("no such file"));
        live.await("the old table", () -> !live.table().importing().get());
        awaitRows("1|2");
    }

    @Test
    void followingAddsWholeLinesUntilItIsStopped() throws IOException {
        Path file = open("a,b\n1,2\n");
        perform("remake.follow");
        awaitTitle("log (following)");
        append(file, "3,4\n5,");
        awaitRows("1|2", "3|4");
        append(file, "6\n");
        awaitRows("1|2", "3|4", "5|6");
        robot.clickOn("Stop");
        append(file, "7,8\n");
        awaitTitle("log (out of date)");
        awaitRows("1|2", "3|4", "5|6");
    }

    @Test
    void problemsInFollowedLinesAreListedWithTheirLines() throws IOException {
        Path file = open("a,b\n" + lines(0, 20_000) + "7\n");
        perform("remake.follow");
        live.awaitIdle();
        append(file, "1,x\n");
        awaitCount(20_002);
        append(file, "2,x\n3\n");
        awaitCount(20_004);
        assertThat(get(() -> List.copyOf(live.bench.sources().problems())))
                .extracting(flaw -> flaw.problem().line())
                .containsExactly(20_002L, 20_005L);
    }

    @Test
    void aWorkspaceGoesOnFollowing() throws IOException {
        Path file = open("a,b\n1,2\n");
        perform("remake.follow");
        save(folder.resolve("log.furrow"));
        restart();
        awaitRows("1|2");
        awaitTitle("log (following)");
        append(file, "3,4\n");
        awaitRows("1|2", "3|4");
        live.await("the title", () -> !live.window.workspace().title().get().isEmpty());
        assertThat(get(() -> live.window.workspace().title().get())).isEqualTo("log");
    }

    @Test
    void followingKeepsThePlaceAlsoUnderAFilterUnlessThatIsTheEnd() throws IOException {
        Path file = open("a,b\n" + lines(0, 500));
        perform("remake.follow");
        live.awaitIdle();
        act(() -> live.table().addFilter("a >= 100"));
        awaitCount(400);
        act(() -> live.grid().goToRow(200));
        long top = get(() -> live.grid().visible().firstRow());
        append(file, lines(500, 600));
        awaitCount(500);
        assertThat(get(() -> live.grid().visible().firstRow())).isPositive().isEqualTo(top);

        act(() -> live.grid().goToRow(499));
        append(file, lines(600, 700));
        awaitCount(600);
        assertThat(live.rowsInView().getLast()).isEqualTo("699|x");
    }

    @Test
    void stepsAndDerivedTablesKeepUpUnlistedAndEqualAFreshImport() throws IOException {
        Path file = open("sym,px,size\nA,1.5,2\n");
        perform("remake.follow");
        live.awaitIdle();
        run("log[, paid := px * size]; vwap <- log[, .(vwap = sum(paid) / sum(size)), by = sym]");
        act(() -> live.bench.tables().show("vwap"));
        awaitRows("A|1.5");
        act(() -> live.table().addFilter("vwap > 1"));
        live.awaitIdle();
        List<?> listed = get(() -> List.copyOf(live.bench.activities().recent()));
        append(file, "B,4.5,1\nA,3.5,");
        awaitRows("A|1.5", "B|4.5");
        append(file, "2\n");
        awaitRows("A|2.5", "B|4.5");
        assertThat(get(() -> List.copyOf(live.bench.activities().recent()))).isEqualTo(listed);
        run("nrow(fsetdiff(fread(" + Lexer.quoteText(file.toString())
                + ")[, .(vwap = sum(px * size) / sum(size)), by = sym], vwap))");
        awaitRows("0");
    }

    @Test
    void anEditOutlastsNewLinesAndARestartAddsNoUnfinishedOne() throws IOException {
        Path file = open("a,b\n1,2\n");
        perform("remake.follow");
        append(file, "3,4\n5,");
        awaitRows("1|2", "3|4");
        act(() ->
                live.window.pane().orElseThrow().grid().editing().orElseThrow().set(0, 1, "9"));
        awaitRows("1|9", "3|4");
        append(file, "6\n7,");
        awaitRows("1|9", "3|4", "5|6");
        robot.clickOn("Stop");
        append(file, "8\n9,");
        restart();
        awaitRows("1|9", "3|4", "5|6", "7|8");
    }

    @Test
    void anUndoLosesNoLineAndAllGoesOnAfterARestart() throws IOException {
        Path file = open("sym,size\nA,1\n");
        perform("remake.follow");
        live.awaitIdle();
        run("total <- log[, .(size = sum(size)), by = sym]");
        run("log[, size := 10 * size]");
        act(() -> live.bench.tables().show("total"));
        append(file, "B,2\n");
        awaitRows("A|10", "B|20");
        act(() -> live.bench.steps().undo());
        awaitRows("A|1", "B|2");
        append(file, "A,3\n");
        awaitRows("A|4", "B|2");
        act(() -> live.bench.steps().redo());
        awaitRows("A|40", "B|20");
        restart();
        append(file, "B,4\n");
        awaitRows("A|40", "B|60");
    }

    @Test
    void aPivotKeepsUpAlsoWhenTheLogIsRotated() throws IOException {
        Path file = open("sym,size\nA,1\n");
        perform("remake.follow");
        live.awaitIdle();
        act(() -> live.table()
                .pivots()
                .change(new Pivot(List.of(new Key("sym", "")), List.of(), List.of(new Measure("sum", "size")))
                        .withTotals(false, false)));
        append(file, "A,2\nB,4\n");
        awaitRows("A|3", "B|4");
        Files.move(file, folder.resolve("log.1"));
        live.await(
                "the notice", () -> live.bench.sources().problems().toString().contains("is gone"));
        write("log.csv", "sym,size\nC,7\n");
        awaitRows("C|7");
    }

    @Test
    void aStepThatFailsOnNewLinesEndsTheFollowingAndKeepsTheTable() throws IOException {
        Path file = open("a,b\n1,2\n");
        perform("remake.follow");
        live.awaitIdle();
        run("log[, c := a + b]");
        append(file, "3,oops\n");
        live.await("the error", () -> live.bench.notices().errors().toString().contains("no longer follows"));
        awaitTitle("log (out of date)");
        awaitRows("1|2|3");
    }

    private Path open(String text) throws IOException {
        Path file = write("log.csv", text);
        act(() -> live.drop(file));
        live.awaitCells();
        return file;
    }

    private static String lines(int from, int to) {
        return IntStream.range(from, to).mapToObj(row -> row + ",x\n").collect(joining());
    }

    private static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.APPEND);
    }

    private void awaitCount(long rows) {
        live.await(rows + " rows", () -> live.grid().rows() == rows && live.isFilled());
    }

    private void awaitTitle(String title) {
        live.await(
                title, () -> live.window.tabs().getTabs().getFirst().getText().equals(title));
    }
}
