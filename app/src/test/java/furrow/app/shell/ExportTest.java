package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.exporter.ExportModel;
import furrow.engine.io.ExportFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ExportTest extends WindowFixture {
    @Test
    void everyFormatHoldsTheShownRowsAndColumnsInTheirOrder() throws IOException {
        dropTrades();
        act(() -> live.table().addFilter("price >= 100"));
        live.awaitCells();
        act(() -> {
            live.grid().moveColumn(2, 0);
            live.grid().arrange(live.grid().arrangement().withHidden(List.of("sym"), true));
        });
        for (ExportFormat format : ExportFormat.values()) {
            export(false, folder.resolve("out"), format);
        }
        assertThat(folder.resolve("out.csv")).hasContent("note,price\nfirst,101.5\n\"\",250\n'=1+1,100\n");
        for (ExportFormat format : ExportFormat.values()) {
            act(() -> live.drop(folder.resolve("out." + format.extension())));
            awaitRows("first|101.5", "|250.0", (format.isDelimited() ? "'" : "") + "=1+1|100.0");
        }
    }

    @Test
    void theSelectionIsExportedAlone() throws IOException {
        dropTrades();
        act(() -> {
            live.grid().focus(1, 0, false);
            live.grid().focus(2, 1, true);
        });
        export(true, folder.resolve("part.tsv"), ExportFormat.CSV);
        assertThat(folder.resolve("part.tsv")).hasContent("sym\tprice\nLYNX\t99.25\nORCA\t250\n");
        assertThat(get(live.bench.notices().status()::get)).startsWith("Exported 2 rows × 2 columns");
    }

    @Test
    void textStaysTextForASpreadsheetUnlessExactCharactersAreChosen() throws IOException {
        run("data.table(`@who` = c('=1+1', ' -x', '-5', 'a;=b', 'a-b'), n = -5, d = -1e-30)");
        String guarded =
                "'@who,n,d\n'=1+1,-5,-1e-30\n' -x,-5,-1e-30\n'-5,-5,-1e-30\n\"a;=b\",-5,-1e-30\na-b,-5,-1e-30\n";
        choose("CSV, comma", "a.csv");
        assertThat(folder.resolve("a.csv")).hasContent(guarded);
        assertThat(get(live.bench.notices().status()::get))
                .contains("a.csv", "before 4 formula-like texts", "CSV with exact characters");

        choose("Parquet", "a.tsv.gz");
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(folder.resolve("a.tsv.gz")))) {
            assertThat(packed).hasContent(guarded.replace(',', '\t'));
        }

        choose("CSV with exact characters", "b.csv");
        assertThat(folder.resolve("b.csv"))
                .hasContent(
                        "@who,n,d\n=1+1,-5,-1e-30\n\" -x\",-5,-1e-30\n-5,-5,-1e-30\na;=b,-5,-1e-30\na-b,-5,-1e-30\n");
        assertThat(get(live.bench.notices().status()::get)).endsWith("b.csv");
    }

    @Test
    void anEditThatIsExportedOverItsSourceIsNotMadeTwice() throws IOException {
        Path file = write("p.csv", "px,note\n10,=a\n");
        act(() -> live.drop(file));
        live.awaitCells();
        run("p[, px := px * 2]");
        export(false, file, ExportFormat.CSV);
        restart();
        live.await("the table", () -> live.window.workspace().isReady() && live.isFilled());
        live.awaitIdle();
        expectRows("20|=a");
    }

    @Test
    void theShortcutOffersTheFormats() throws IOException {
        dropTrades();
        shortcut(KeyCode.SHIFT, KeyCode.E);
        live.await(
                "the formats", () -> !robot.lookup("Excel workbook").queryAll().isEmpty());
    }

    @Test
    void aNameWithoutItsExtensionReplacesNothing() throws IOException {
        dropTrades();
        export(true, folder.resolve("trades"), ExportFormat.CSV);
        assertThat(folder.resolve("trades.csv")).hasContent(TRADES);
        assertThat(get(() -> List.copyOf(live.bench.notices().errors())))
                .singleElement()
                .asString()
                .contains("exists");
    }

    @Test
    void cancelLeavesTheOldFile() throws IOException {
        Path file = write("long.jsonl", "old");
        run("1:3e9");
        act(() -> model(false).write(file, ExportFormat.JSONL));
        perform("run.cancel");
        live.awaitIdle();
        assertThat(file).hasContent("old");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).noneMatch(left -> left.toString().endsWith(".tmp"));
        }
    }

    /** What follows the platform's file chooser, which no robot can drive without a display. */
    private void export(boolean selection, Path file, ExportFormat format) {
        act(() -> model(selection).write(file, format));
        live.awaitIdle();
    }

    private void choose(String title, String name) {
        act(() -> model(false).choices(_ -> Optional.of(folder.resolve(name))).stream()
                .filter(choice -> choice.title().startsWith(title))
                .forEach(choice -> choice.run().run()));
        live.awaitIdle();
    }

    private ExportModel model(boolean selection) {
        return new ExportModel(
                live.table(), selection, live.bench.session(), live.bench.activities(), live.bench.notices());
    }
}
