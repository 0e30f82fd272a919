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
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.ScrollEvent;

/** Times summaries and charts of a stored table, from the action to the frame that shows them, and checks their counts. */
final class ChartBench {

    private static final int SERIES = 20;
    private static final int ZOOM_FRAMES = 60;

    private final LiveWindow live;
    private final Frames frames;
    private final long rows;

    ChartBench(LiveWindow live, Frames frames, long rows) {
        this.live = live;
        this.frames = frames;
        this.rows = rows;
    }

    private void makeTable() {
        String names = IntStream.range(0, SERIES)
                .mapToObj(number -> "\"S" + number + "\"")
                .collect(Collectors.joining(", "));
        // The table gets no tab yet, so that showing it is all that is timed.
        live.run("""
            tall <- copy(data.table(row = 1:%d)[, .(row, sym = c(%s)[(row * 7919) %%%% %d + 1], price = 100 + rnorm(.N), \
            ts = as.POSIXct(1700000000 + row %%/%% 100), size = (row * 7907) %%%% 30011, weight = runif(.N), \
            venue = (row * 31) %%%% 9, side = row %%%% 3 == 0)])""".formatted(rows, names, SERIES) + "\n1");
        live.awaitCells();
    }

    void charts() throws InterruptedException {
        Thread.sleep(Long.getLong("furrow.idle", 20) * 1000); // An idle window warms up.
        makeTable();
        act(() -> live.bench.tables().show("tall"));
        live.await(
                "the summaries",
                () -> sketched(_ -> true) && live.bench.summaries().isSettled());
        for (String round : List.of("first", "again")) {
            chart(round, "histogram", "price", "");
            chart(round, "bar", "venue", "price");
            chart(round, "line", "ts", "price");
            chart(round, "line", "weight", "price");
            chart(round, "step", "ts", "price");
            chart(round, "area", "ts", "size");
            chart(round, "scatter", "weight", "price");
            chart(round, "box", "sym", "price");
            chart(round, "heat", "ts", "price");
            chart(round, "candles", "ts", "price");
        }
    }

    void summaries() {
        makeTable();
        Summaries summaries = live.bench.summaries();
        report("sketches of the visible columns", () -> live.bench.tables().show("tall"), () -> sketched(_ -> true));
        System.out.println(
                get(() -> Figures.size(live.grid().rows(), live.grid().columns()) + ", "
                        + live.grid().visiblePositions().size() + " columns in view"));
        System.out.println("scrolling before they are exact: "
                + frames.jump(2, (row, column) -> column == 0 ? Long.toString(row + 1) : null));
        report("exact counts, after the view has stopped", () -> {}, summaries::isSettled);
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
    }

    /** A chart with a series for each symbol; for candles that is a panel, and for boxes a box. */
    private void chart(String round, String kind, String x, String y) {
        Charts charts = live.bench.charts();
        ChartState state = ChartState.NONE.with(draft -> {
            draft.kind = kind;
            draft.x = x;
            draft.y = y.isEmpty() ? List.of() : List.of(y);
            draft.series = x.equals("sym") ? "" : "sym";
            draft.second = kind.equals("candles") ? "size" : "";
        });
        LockSupport.parkNanos(300_000_000);
        double shown = frames.millisUntil(
                () -> {
                    charts.state(live.table()).set(state);
                    live.table().charting().set(true);
                },
                () -> charts.caption().isPresent());
        String caption = get(() -> charts.caption().orElseThrow());
        if (!caption.contains(Figures.count(rows, "row"))) {
            throw new AssertionError("the chart shows " + caption);
        }
        boolean zooms = round.equals("again") && !List.of("bar", "box").contains(kind);
        System.out.printf("%s of %s %s, %s: %.0f ms%s%n", kind, x, y, round, shown, zooms ? zoom() : "");
    }

    /** Turns the wheel a little for each frame, to a zoom of about eight times. */
    private String zoom() {
        Node plot = get(() -> live.stage.getScene().lookup(".plot"));
        Frames.Timing timing = frames.repeat(ZOOM_FRAMES, () -> {
            Point2D at = plot.localToScene(
                    plot.getLayoutBounds().getCenterX(), plot.getLayoutBounds().getHeight() * 0.45);
            plot.fireEvent(new ScrollEvent(
                    ScrollEvent.SCROLL,
                    at.getX(),
                    at.getY(),
                    0,
                    0,
                    false,
                    false,
                    false,
                    false,
                    false,
                    false,
                    0,
                    4,
                    0,
                    4,
                    ScrollEvent.HorizontalTextScrollUnits.NONE,
                    0,
                    ScrollEvent.VerticalTextScrollUnits.NONE,
                    0,
                    0,
                    null));
        });
        double settled =
                frames.millisUntil(() -> {}, () -> live.bench.charts().caption().isPresent());
        if (!get(() -> live.bench.charts().caption().orElseThrow().contains("out of view"))) {
            throw new AssertionError("the wheel did not zoom");
        }
        return "; zooming: %s; exact %.0f ms after the last turn".formatted(timing, settled);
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
