package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.LiveWindow;
import furrow.engine.Settings;
import furrow.engine.profile.Span;
import furrow.engine.summary.Distribution;
import furrow.engine.summary.Tally;
import furrow.engine.task.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SummaryTest extends WindowFixture {
    @Test
    void thePanelFollowsTheFocusAndAClickFilters() throws IOException {
        dropTrades();
        shortcut(KeyCode.I);
        assertThat(spoken())
                .containsExactly("Missing: 0 (0%)", "Distinct 3", "ORCA: 2 (50%)", "LYNX: 1 (25%)", "WREN: 1 (25%)");
        robot.clickOn(cell(0, 1));
        assertThat(spoken())
                .contains(
                        "Mean 137.6875", "Minimum 99.25", "Median 100.75", "Maximum 250", "100 to under 110: 2 (50%)");
        pickInSummary("100 to under 110");
        expectRows("ORCA|101.5|first", "WREN|100.0|=1+1");
        robot.clickOn(cell(0, 2));
        pickInSummary("=1+1");
        assertThat(get(() -> live.table().query().get()))
                .isEqualTo("trades[price >= 100 & price < 110 & note == \"=1+1\"]");
    }

    @Test
    void estimatesAreMarkedAndStayWhileAQueryRuns() {
        run("big <- copy(data.table(digit = 1:1000000 %% 10))");
        live.run("for (i in 1:1e9) x <- big[, sum(digit)]");
        shortcut(KeyCode.I);
        live.await("estimates", () -> texts().stream().anyMatch(text -> text.startsWith("Mean ≈4.")));
        // The bins may have been counted in the moment before the query started.
        assertThat(get(this::texts))
                .filteredOn(text -> text.matches("(Mean|Median|Std).*"))
                .hasSize(3)
                .allMatch(text -> text.contains("≈"));
        act(() -> live.bench.activities().cancelNewest());
        assertThat(spoken()).contains("Mean 4.5", "1: 100,000 (10%)").noneMatch(text -> text.contains("≈"));
        assertThat(get(() -> live.bench.activities().standing()))
                .anyMatch(work -> work.title().equals("Column summaries") && work.nanos() > 0);
    }

    @Test
    void summariesReturnInTheNextRunButNeverForOtherData() throws IOException {
        Path file = write("long.csv", "n\n" + "1\n2\n".repeat(100_000));
        assertThat(rowsReadToSummarise(file)).isGreaterThanOrEqualTo(200_000);
        assertThat(rowsReadToSummarise(file)).isLessThan(200_000);
        assertThat(counts()).containsExactly(100_000L, 100_000L);
        run("long[, n := n * (n - 1)]");
        assertThat(counts()).containsExactly(100_000L, 0L, 100_000L);
        write("long.csv", "n\n" + "1\n2\n2\n2\n".repeat(50_000));
        assertThat(rowsReadToSummarise(file)).isGreaterThanOrEqualTo(200_000);
        assertThat(counts()).containsExactly(50_000L, 150_000L);
    }

    @Test
    void aSortKeepsTheSummaries() throws IOException {
        dropTrades();
        settle();
        Distribution before =
                get(() -> live.bench.summaries().distribution(live.table(), 0).orElseThrow());
        robot.clickOn(cell(-1, 1));
        live.await("the sort", () -> !live.table().query().get().isEmpty());
        settle();
        assertThat(get(() -> live.bench.summaries().distribution(live.table(), 0)))
                .containsSame(before);
    }

    /** Starts the app anew on a file. */
    private long rowsReadToSummarise(Path file) {
        closeWindow();
        // Under this tuning the file counts as long enough to wait for the cache.
        live = new LiveWindow(Settings.defaults()
                .withCacheFolder(folder.resolve("cache"))
                .withTuning(new Tuning(1 << 16, 1 << 21, 1 << 18, 1 << 21, 1024)));
        act(() -> live.drop(file));
        live.awaitCells();
        settle();
        return get(() -> live.bench.activities().standing().stream()
                .flatMap(work -> work.monitor().profile().descendants())
                .filter(span -> span.name().equals("count by bin"))
                .mapToLong(Span::rowsIn)
                .sum());
    }

    private List<Long> counts() {
        settle();
        return get(() -> live.bench.summaries().distribution(live.table(), 0).orElseThrow().bars().stream()
                .map(Tally::rows)
                .toList());
    }

    private List<String> spoken() {
        settle();
        return get(this::texts);
    }

    private List<String> texts() {
        return robot
                .lookup(".summary")
                .lookup((Node node) -> node.getAccessibleText() != null
                        && (node.getStyleClass().contains("pick")
                                || node.getStyleClass().contains("figure")))
                .queryAll()
                .stream()
                .map(Node::getAccessibleText)
                .toList();
    }
}
