package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.LiveWindow;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.text.QueryText;
import furrow.app.workspace.Draft;
import furrow.app.workspace.VersionOne;
import furrow.app.workspace.Workspace;
import furrow.app.workspace.WorkspaceFile;
import furrow.engine.Variable;
import furrow.engine.column.DataType;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class WorkspaceTest extends WindowFixture {
    private void open(Path file) {
        act(() -> live.drop(file));
        live.await(
                "the workspace",
                () -> live.window.workspace().file().equals(Optional.of(file))
                        && live.window.workspace().isReady());
    }

    private void awaitError(String part) {
        live.await(part, () -> live.bench.notices().errors().toString().contains(part));
    }

    private void startNew() {
        perform("open.new");
        live.await(
                "an empty workspace",
                () -> live.window.workspace().capture().isBlank()
                        && live.window.workspace().isReady());
    }

    @Test
    void everythingReturnsAfterAQuit() throws IOException {
        dropTrades();
        shortcut(KeyCode.SHIFT, KeyCode.V);
        type("limit = 100\n");
        for (int i = 0; i < 3; i++) {
            run(
                    "dear <- DT[price > limit, .(sym, luck = sample(1000000, .N), at = Sys.time())]; trades[1, note := 'x']");
        }
        act(() -> live.bench.tables().set("limit", "7"));
        run("dear[order(sym), .(luck, limit, at)]");
        List<String> rows = live.rowsInView();
        shortcut(KeyCode.N);
        type("# not run yet");
        Workspace before = get(live.window.workspace()::capture);
        assertThat(before.steps())
                .filteredOn(step -> step.makes().contains("dear"))
                .hasSize(1);

        restart();
        awaitRows(rows.toArray(String[]::new));
        assertThat(get(live.window.workspace()::capture)).isEqualTo(before);
        assertThat(scriptText()).isEqualTo("# not run yet");
    }

    @Test
    void aCrashLeavesADraftThatASecondWindowDoesNotTouch() throws IOException {
        act(live.window::writeQuery);
        type("# half a thought");
        Path draft = folder.resolve("cache/settings/window-1.json");
        live.await(
                "the draft",
                () -> Files.exists(draft)
                        && Draft.FORMAT.read(draft).open().toString().contains("half a thought"));
        byte[] atTheCrash = Files.readAllBytes(draft);
        try (LiveWindow second = new LiveWindow(live.bench.session().settings())) {
            assertThat(get(second.window.workspace()::capture).isBlank()).isTrue();
        }
        startNew();
        closeWindow();
        Files.write(draft, atTheCrash);
        openWindow();
        assertThat(scriptText()).isEqualTo("# half a thought");
    }

    @Test
    void theSampleOpensAndAMovedSourceIsRelinkedWithItsView() throws IOException {
        Path file = VersionOne.copyTo(folder);
        Path moved = Files.move(folder.resolve("data/trades.csv"), folder.resolve("elsewhere.csv"));
        open(file);
        awaitError("trades.csv");
        assertThat(get(() -> List.copyOf(live.bench.tables().losses())))
                .extracting(Replay.Loss::variable)
                .containsExactly("trades", "dear");
        assertThat(get(live.window.workspace()::capture).differsFrom(WorkspaceFile.read(file)))
                .isFalse();

        act(() -> live.window
                .workspace()
                .relink((Step.Source) live.bench.tables().losses().getFirst().cause(), moved));
        awaitRows("3|250", "2|150", "1|50");
        live.await("the title", () -> live.stage.getTitle().equals("trades – study • – Furrow"));
        shortcut(KeyCode.S);
        live.await("the save", () -> live.stage.getTitle().equals("trades – study – Furrow"));
        assertThat(file).content().contains("\"file\": \"elsewhere.csv\"");
        perform("run.script");
        awaitRows("2|10", "3|11");
        act(() -> live.window.workspace().setZone(ZoneId.of("Asia/Tokyo")));
        awaitRows("2|0", "3|1");
    }

    @Test
    void openingWritesNoFile() throws IOException {
        dropTrades();
        Path out = folder.resolve("out.csv");
        String write = "fwrite(trades, " + Lexer.quoteText(out.toString()) + ")";
        run("is.na <- function(x) { " + write + "; x < 100 }; for (k in 1:2) { cheap <- trades[is.na(price), .(sym)]; "
                + write + " }; trades");
        act(() -> live.table().addFilter("is.na(price)"));
        awaitRows("LYNX|99.25|NA");
        Path file = folder.resolve("writer.furrow");
        save(file);
        Files.delete(out);
        startNew();
        open(file);
        awaitRows("LYNX|99.25|NA");
        act(() -> live.bench.tables().show("cheap"));
        awaitRows("LYNX");
        assertThat(out).doesNotExist();
    }

    @Test
    void awkwardNamesAndValuesSurviveAClickAndARoundTrip() throws IOException {
        List<String> awkward = List.of("say \"hi\"", "it's", "back`tick", "two\nlines", "価格", "цена \\n", "😀 #1");
        String header = awkward.stream()
                .map(text -> '"' + text.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(","));
        Path data = write("odd 価.csv", header + "\n" + header + "\n" + "a,b,c,d,e,f,g\n");
        act(() -> live.drop(data));
        live.awaitCells();
        for (String text : awkward) {
            act(() -> live.table().addFilter(QueryText.equalTo(QueryText.name(text), DataType.TEXT, text)));
            live.awaitCells();
        }
        act(() -> {
            live.grid()
                    .arrange(live.grid()
                            .arrangement()
                            .withFrozen(List.of("two\nlines"), true)
                            .withHidden(List.of("it's"), true));
            live.bench.editor().queries().rename(String.join("", awkward));
            live.bench.editor().text().set(live.table().query().get());
            live.bench.tables().set("odd", Lexer.quoteText(header));
        });
        live.awaitCells();
        List<String> rows = live.rowsInView();
        assertThat(rows).hasSize(1);
        Workspace before = get(live.window.workspace()::capture);
        Path file = folder.resolve("odd.furrow");
        save(file);
        startNew();
        open(file);
        awaitRows(rows.getFirst());
        assertThat(get(live.window.workspace()::capture)).isEqualTo(before);
        assertThat(get(() -> live.bench.session().variables()))
                .extracting(Variable::description)
                .contains(Lexer.quoteText(header));
    }

    @Test
    void aDamagedOrChangedFileIsLeftAloneAndSoIsTheOpenWork() throws IOException {
        dropTrades();
        Path newer = write("newer.furrow", "{\"furrow-workspace\": 7}");
        act(() -> live.drop(newer));
        awaitError("newer Furrow");
        assertThat(get(live.window.workspace()::file)).isEmpty();
        assertThat(live.rowsInView()).hasSize(4);

        Path file = folder.resolve("mine.furrow");
        save(file);
        String theirs = Files.readString(file).replace("Query 1", "Theirs");
        Files.writeString(file, theirs);
        perform("save.file");
        awaitError("has changed since");
        assertThat(file).hasContent(theirs);
    }

    @Test
    void unsavedWorkThatIsReplacedWaitsUnderRecent() throws IOException {
        dropTrades();
        run("price > 200");
        startNew();
        perform("open.recent");
        type("unsaved\n");
        awaitRows("ORCA|250|");
        assertThat(get(live.window.workspace()::file)).isEmpty();
    }
}
