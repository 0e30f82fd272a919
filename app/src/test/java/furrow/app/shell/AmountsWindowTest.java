package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.exporter.ExportModel;
import furrow.app.pivot.Key;
import furrow.app.pivot.Measure;
import furrow.app.pivot.Pivot;
import furrow.engine.io.ExportFormat;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class AmountsWindowTest extends WindowFixture {
    @Test
    void amountsReadAsWrittenInTheGridInAWorkbookAndInAPivot() throws IOException {
        Path file = write("t.csv", "team,rate,amount\na,5%,\"$2,400.00\"\nb,12.5%,($82.25)\na,5%,$9.51\n");
        act(() -> live.drop(file));
        live.awaitCells();
        assertThat(List.of(drawn(0, 1), drawn(1, 1), drawn(0, 2), drawn(1, 2)))
                .containsExactly("5%", "12.5%", "$2,400.00", "($82.25)");

        Path book = folder.resolve("t.xlsx");
        act(() -> new ExportModel(
                        live.table(), false, live.bench.session(), live.bench.activities(), live.bench.notices())
                .write(book, ExportFormat.XLSX));
        live.awaitIdle();
        try (FileSystem parts = FileSystems.newFileSystem(book)) {
            assertThat(Files.readString(parts.getPath("xl/styles.xml")).replace("&quot;", "'"))
                    .contains("'$'#,##0.00;'($'#,##0.00')'", "0.0%;'-'0.0%");
        }

        act(() -> live.table()
                .pivots()
                .change(new Pivot(List.of(new Key("rate", "")), List.of(), List.of(new Measure("mean", "amount")))
                        .withTotals(false, false)));
        live.await("the groups", () -> live.isFilled() && live.grid().rows() == 2);
        assertThat(List.of(drawn(0, 0), drawn(0, 1), drawn(1, 1))).containsExactly("5%", "$1,204.76", "($82.25)");
        act(() -> live.table()
                .pivots()
                .change(new Pivot(
                                List.of(new Key("team", "")),
                                List.of(new Key("rate", "")),
                                List.of(new Measure("sum", "amount")))
                        .withTotals(false, false)));
        live.await(
                "the columns",
                () -> live.isFilled() && live.shownRows().getFirst().startsWith("a|"));
        assertThat(drawn(0, 1)).isEqualTo("$2,409.51");

        assertThat(get(() -> live.grid().head(2).title())).isEqualTo("12.5%");
    }

    private String drawn(int row, int column) {
        return get(() -> live.grid()
                .format(column)
                .styled(live.grid().shown(row, column).orElseThrow().strip()));
    }
}
