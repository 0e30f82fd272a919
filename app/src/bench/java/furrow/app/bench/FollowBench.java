package furrow.app.bench;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.file.StandardOpenOption.APPEND;

import furrow.app.LiveWindow;
import furrow.app.chart.ChartState;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How far a VWAP table and its chart are behind a file that grows by 10,000 lines a second. */
final class FollowBench {
    private static final int SYMBOLS = 20;
    private static final int LINES_A_WRITE = 100;
    private static final long WRITE_NANOS = 10_000_000;
    private static final long MEASURED_NANOS = 15_000_000_000L;
    private static final String VWAP = "[, .(vwap = sum(price * size) / sum(size), trades = .N), keyby = sym]";
    private static final Pattern CHARTED = Pattern.compile("([\\d,]+) rows");

    private final LiveWindow live;
    private final Path file;

    /** When each write began, under the number of symbols before it. */
    private final Map<Long, Long> writes = new ConcurrentHashMap<>();

    private volatile boolean writing = true;
    private long rows;
    private long newSymbols;
    private long charted;

    FollowBench(LiveWindow live, Path file) {
        this.live = live;
        this.file = file;
    }

    void run(long bytes) throws IOException, InterruptedException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("ts,sym,price,size,venue\n");
            for (long written = 0; written < bytes; ) {
                String lines = lines(LINES_A_WRITE);
                out.write(lines);
                written += lines.length();
            }
        }
        System.out.printf("%,d bytes, %,d rows%n", Files.size(file), rows);
        Thread writer = Thread.ofPlatform().daemon().start(this::write);
        show();
        Thread.sleep(3000); // The lines that came during the import are caught up with.
        List<Double> lags = new ArrayList<>();
        for (long end = System.nanoTime() + MEASURED_NANOS; System.nanoTime() < end; Thread.sleep(20)) {
            lags.add(lagMillis());
        }
        writing = false;
        writer.join();
        lags.sort(null);
        System.out.printf(
                "lag of the table and its chart, at %d moments: median %.0f ms, 99%% within %.0f ms, worst %.0f ms%n",
                lags.size(), lags.get(lags.size() / 2), lags.get(lags.size() * 99 / 100), lags.getLast());
        live.await("the last lines", () -> chartedRows() == SYMBOLS + newSymbols);
        requireFreshImport();
        Files.delete(file);
    }

    private void show() {
        act(() -> live.drop(file));
        live.awaitCells();
        act(() -> live.bench.sources().watch(live.table()).follow());
        live.awaitIdle();
        live.run("vwap <- ticks" + VWAP);
        live.awaitIdle();
        act(() -> live.bench.tables().show("vwap"));
        live.awaitCells();
        act(() -> live.bench.charts().state(live.table()).set(ChartState.NONE.with(draft -> {
            draft.kind = "scatter";
            draft.x = "trades";
            draft.y = List.of("vwap");
        })));
        act(() -> live.table().charting().set(true));
        live.await("the chart", () -> chartedRows() > 0);
    }

    /** Each write brings one new symbol, so the chart's count of rows tells which write it has reached. */
    private void write() {
        try {
            for (long due = System.nanoTime(); writing; due += WRITE_NANOS) {
                LockSupport.parkNanos(due - System.nanoTime());
                String lines = lines(LINES_A_WRITE - 1) + line("N" + newSymbols);
                writes.put(SYMBOLS + newSymbols++, System.nanoTime());
                Files.writeString(file, lines, APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The age of the oldest line that the chart lacks. A chart that is being drawn anew counts as the last one. */
    private double lagMillis() {
        charted = Math.max(charted, get(this::chartedRows));
        Long written = writes.get(charted);
        return written == null ? 0 : (System.nanoTime() - written) / 1e6;
    }

    private long chartedRows() {
        Matcher count = CHARTED.matcher(live.bench.charts().caption().orElse(""));
        return count.find() ? Long.parseLong(count.group(1).replace(",", "")) : 0;
    }

    private void requireFreshImport() {
        live.run("fresh <- fread(" + Lexer.quoteText(file.toString()) + ")" + VWAP
                + "; nrow(fsetdiff(fresh, vwap)) + nrow(fsetdiff(vwap, fresh))");
        live.await("the comparison", () -> live.table().isResult() && live.isFilled());
        if (!live.rowsInView().equals(List.of("0"))) {
            throw new AssertionError("rows that differ from a fresh import: " + live.rowsInView());
        }
        System.out.println("it equals a fresh import");
    }

    private String lines(int count) {
        StringBuilder text = new StringBuilder();
        for (int k = 0; k < count; k++) {
            text.append(line("SYM" + rows * 7 % SYMBOLS));
        }
        return text.toString();
    }

    private String line(String symbol) {
        long row = rows++;
        return (1_700_000_000_000_000_000L + row * 100_000) + "," + symbol + "," + (100 + row * 31 % 50) + "."
                + (10 + row * 17 % 90) + "," + (1 + row * 7907 % 5000) + ",VENUE" + row % 9 + "\n";
    }
}
