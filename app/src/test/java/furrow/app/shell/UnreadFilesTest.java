package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.Column;
import furrow.engine.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose rows stay in their files until they are looked at. */
class UnreadFilesTest extends StepsFixture {
    private static final String STORE =
            "for (d in 1:80) fwrite(data.table(n = (d - 1) * 400 + 1:400, t = 'x'), paste0('@s/d=', d + 100, '/a.%s'))";

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "ftab"})
    void aStoreScrollsWholeAndIsReadOnlyWhereItIsLookedAtUntilASummaryIsAskedFor(String format) {
        execute(STORE.formatted(format));
        act(() -> live.drop(folder.resolve("s")));
        live.awaitCells();
        act(() -> live.grid().goToRow(31_999));
        live.awaitCells();
        assertThat(live.rowsInView().getLast()).isEqualTo("32000|x|180");
        act(() -> live.grid().selectAll());
        act(() -> live.grid().focus(31_999, 0, false));
        perform("summary.toggle");
        settle();
        Table table = get(() -> live.grid().sheet().orElseThrow().table());
        assertThat(unreadPartitions(table.column(0))).isEqualTo(78);

        robot.clickOn("Summarise");
        live.await(
                "the summary",
                () -> live.bench.summaries().distribution(live.table(), 0).isPresent());
        settle();
        assertThat(robot.lookup("16,000.5")
                        .tryQuery()
                        .or(() -> robot.lookup("16000.5").tryQuery()))
                .isPresent();
        assertThat(unreadPartitions(table.column(1))).isEqualTo(78);
    }

    @Test
    void cellsThatAChangedFileNoLongerGivesAreMarkedOnceAndReloadBringsTheNewOnes() throws IOException {
        execute(STORE.formatted("parquet") + "; fwrite(data.table(n = -(1:400), t = 'y'), '@new.parquet')");
        run("late <- fread('" + folder + "/s')[d > 101]");
        Files.write(folder.resolve("s/d=180/a.parquet"), Files.readAllBytes(folder.resolve("new.parquet")));
        act(() -> live.grid().goToRow(31_599));
        live.awaitCells();
        assertThat(live.rowsInView().getLast()).isEqualTo("?|?|180");
        assertThat(get(() -> live.grid().loss())).contains("d=180");
        assertThat(notices()).isEmpty();

        robot.clickOn("Reload");
        live.await(
                "the new rows",
                () -> live.isFilled() && live.shownRows().getLast().equals("-400|y|180"));
        assertThat(get(() -> live.grid().loss())).isEmpty();
    }

    private static long unreadPartitions(Column column) {
        return LongStream.range(0, 80)
                .filter(k -> column.isUnread(400 * k, 400 * k + 1))
                .count();
    }
}
