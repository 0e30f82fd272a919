package furrow.app.bench;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.LiveWindow;
import furrow.app.chart.ChartState;
import furrow.app.chart.Charts;
import furrow.app.summary.Summaries;
import furrow.app.text.Figures;
import furrow.engine.summary.Distribution;
import furrow.engine.summary.Tally;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times summaries and charts of a stored table, from the action to the frame that shows them, and checks their counts. */
final class ChartBench {

    private final LiveWindow live;
    private final Frames frames;
    private final long rows;

    ChartBench(LiveWindow live, Frames frames, long rows) {
        this.live = live;
        this.frames = frames;
        this.rows = rows;
    }

    void run() {
        String names = IntStream.range(0, 101)
                .mapToObj(number -> "\"S" + number + "\"")
                .collect(Collectors.joining(", "));
        // The table gets no tab yet, so that showing it is all that is timed.
        live.run("""
            tall <- copy(data.table(row = 1:%d)[, .(row, sym = c(%s)[(row * 7919) %%%% 101 + 1], price = 100 + rnorm(.N), \
            ts = as.POSIXct(1700000000 + row %%/%% 100), size = (row * 7907) %%%% 30011, weight = runif(.N), \
            venue = (row * 31) %%%% 9, side = row %%%% 3 == 0)])""".formatted(rows, names) + "\n1");
        live.awaitCells();
        Summaries summaries = live.bench.summaries();
        report("sketches of the visible columns", () -> live.bench.tables().show("tall"), () -> sketched(_ -> true));
        System.out.println(
                get(() -> Figures.size(live.grid().rows(), live.grid().columns()) + ", "
                        + live.grid().visiblePositions().size() + " columns in view"));
        long started = System.nanoTime();
        Frames.Timing scrolling = frames.jumpWhile(
                () -> !summaries.isSettled(), (row, column) -> column == 0 ? Long.toString(row + 1) : null);
        System.out.printf(
                "exact counts %.0f ms later; scrolling meanwhile: %s%n",
                (System.nanoTime() - started) / 1e6, scrolling);
        if (!get(() -> sketched(found -> found.bars().size() == 10
                || found.bars().stream().mapToLong(Tally::rows).sum() == rows))) {
            throw new AssertionError("a histogram does not count every row");
        }
        System.out.println(
                "scrolling at rest: " + frames.jump(2, (row, column) -> column == 0 ? Long.toString(row + 1) : null));

        for (int column : List.of(2, 1)) {
            report(
                    "panel of " + get(() -> live.grid().name(column)),
                    () -> {
                        live.grid().focus(0, column, false);
                        summaries.detailed().set(true);
                    },
                    () -> live.stage.getScene().lookup(".summary .fact") != null);
            report("  from all rows, later by", () -> {}, summaries::isSettled);
        }
        act(() -> summaries.detailed().set(false));

        for (String round : List.of("first", "again")) {
            chart(round, "histogram", "price", "");
            chart(round, "bar", "sym", "");
            chart(round, "bar", "venue", "price");
            chart(round, "line", "ts", "price");
            chart(round, "line", "weight", "price");
            chart(round, "scatter", "weight", "price");
        }
    }

    private void chart(String round, String kind, String x, String y) {
        Charts charts = live.bench.charts();
        LockSupport.parkNanos(300_000_000);
        report(
                "%s of %s %s, %s".formatted(kind, x, y, round),
                () -> {
                    charts.state(live.table()).set(new ChartState(kind, x, y, "mean", List.of(), List.of()));
                    live.table().charting().set(true);
                },
                () -> charts.caption().isPresent());
        String caption = get(() -> charts.caption().orElseThrow());
        if (!caption.contains(Figures.count(rows, "row")) && !caption.endsWith("of 101 values")) {
            throw new AssertionError("the chart shows " + caption);
        }
    }

    private boolean sketched(Predicate<Distribution> test) {
        return live.table().name().equals("tall")
                && live.isFilled()
                && live.grid().visiblePositions().stream()
                        .allMatch(position -> live.bench
                                .summaries()
                                .distribution(live.table(), position)
                                .filter(test)
                                .isPresent());
    }

    private void report(String what, Runnable action, BooleanSupplier effect) {
        System.out.printf("%s: %.0f ms%n", what, frames.millisUntil(action, effect));
    }
}
