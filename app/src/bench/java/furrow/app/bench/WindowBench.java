package furrow.app.bench;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;

import furrow.app.LiveWindow;
import furrow.app.grid.GridModel;
import furrow.app.text.Figures;
import furrow.engine.Settings;
import furrow.engine.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.application.Platform;

/** Measures the real window. It takes the arguments of {@code app/bench}. */
public final class WindowBench {
    private static final String LONG_QUERY =
            "for (i in 1:100000) x <- tall[c1 > 5000, .(sum(c2), mean(c3)), by = .(c4, c5)]";

    private static final int JUMPS = 20;

    private final Path folder;
    private final LiveWindow live;
    private final Frames frames;

    private WindowBench(Path folder, LiveWindow live) {
        this.folder = folder;
        this.live = live;
        frames = new Frames(live);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        Path cache = Files.createTempDirectory(folder, "cache");
        Settings usual = Settings.defaults().withCacheFolder(cache);
        // A small budget, so that the tall table lives in mapped files, as an imported one does.
        Settings settings = arguments[1].equals("questions") ? usual : usual.withMemoryBytes(1L << 30);
        try (LiveWindow live = new LiveWindow(settings)) {
            WindowBench bench = new WindowBench(folder, live);
            switch (arguments[1]) {
                case "open" -> bench.open();
                case "parquet" -> bench.lazily("long.parquet");
                case "store" -> bench.lazily("history");
                case "wide" -> bench.wide();
                case "tall" -> bench.tall(rows(arguments, 157_000_000));
                case "summaries" -> new ChartBench(live, bench.frames, rows(arguments, 100_000_000)).summaries();
                case "charts" -> new ChartBench(live, bench.frames, rows(arguments, 100_000_000)).charts();
                case "edits" -> new EditBench(live, bench.frames).run(rows(arguments, 100_000_000));
                case "follow" -> new FollowBench(live, folder.resolve("ticks.csv")).run(rows(arguments, 1_000_000_000));
                case "questions" ->
                    new QuestionBench(
                                    live,
                                    bench.frames,
                                    folder.resolve((arguments.length > 3 ? arguments[3] : 10_000_000) + "-rows"))
                            .run(arguments.length > 2 ? arguments[2] : "group");
                default ->
                    throw new IllegalArgumentException(
                            "name one of open, parquet, store, wide, tall, summaries, charts, edits, follow and questions");
            }
        } finally {
            Platform.exit();
            try (Stream<Path> files = Files.walk(cache)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private static long rows(String[] arguments, long usual) {
        return arguments.length > 2 ? Long.parseLong(arguments[2]) : usual;
    }

    private void open() throws IOException, InterruptedException {
        Path file = Generated.csv(folder.resolve("long.csv"), 9, 5_000_000_000L);
        System.out.printf(
                "%,d bytes, heap %d MB%n",
                Files.size(file), Runtime.getRuntime().maxMemory() >> 20);
        Thread.sleep(3000); // The time it takes to find a file and drag it.
        for (String attempt : List.of("first drop", "reopening", "reopening", "reopening")) {
            long started = System.nanoTime();
            double millis = frames.millisUntil(() -> live.drop(file), live::isFilled);
            live.awaitCells();
            double whole = (System.nanoTime() - started) / 1e9;
            if (!get(() -> live.grid().shown(5, 3).orElseThrow()).equals(Generated.fileCell(5, 3))) {
                throw new AssertionError("wrong cells: " + live.rowsInView());
            }
            System.out.printf(
                    "%s: first rows in %.0f ms; all %,d in %.2f s%n",
                    attempt, millis, get(() -> live.grid().rows()), whole);
            act(() -> live.bench.tables().close(live.table()));
            Thread.sleep(1000);
        }
    }

    /** The script has written the file or the store, so that this process has not read it yet. {@code furrow.idle} is the wait in seconds. */
    private void lazily(String name) throws InterruptedException {
        Thread.sleep(Long.getLong("furrow.idle", 3) * 1000);
        long started = System.nanoTime();
        double first = frames.millisUntil(() -> live.drop(folder.resolve(name)), live::isFilled);
        live.awaitCells();
        double all = (System.nanoTime() - started) / 1e6;
        GridModel grid = get(live::grid);
        Table table = get(() -> grid.sheet().orElseThrow().table());
        long unread = unreadBytes(table);
        SplittableRandom random = new SplittableRandom(1);
        double[] jumps = new double[JUMPS];
        for (int k = 0; k < JUMPS; k++) {
            Thread.sleep(200);
            long row = random.nextLong(table.rows());
            jumps[k] = frames.millisUntil(() -> grid.goToRow(row), grid::isFilled);
            String shown = get(() -> grid.shown(row, 0).orElseThrow());
            if (table.names().getFirst().equals("row") && !shown.equals(Long.toString(row + 1))) {
                throw new AssertionError("row " + (row + 1) + " shows " + shown);
            }
        }
        Arrays.sort(jumps);
        System.out.printf(
                "%s, %s: first rows in %.0f ms, all in %.0f ms; a jump: median %.0f ms, worst of %d %.0f ms; %.1f%% read, %,d bytes in the cache%n",
                name,
                Figures.size(table.rows(), table.width()),
                first,
                all,
                jumps[JUMPS / 2],
                JUMPS,
                jumps[JUMPS - 1],
                100.0 * (unread - unreadBytes(table)) / unread,
                live.bench.session().cache().bytes());
    }

    private static long unreadBytes(Table table) {
        return table.columns().stream()
                .mapToLong(column -> column.unreadBytes(0, table.rows(), Long.MAX_VALUE))
                .sum();
    }

    private void wide() {
        Path file = Generated.csv(folder.resolve("wide.csv"), 12_000, 1);
        act(() -> live.drop(file));
        jumpAbout(Generated::fileCell);
    }

    private void tall(long rows) throws InterruptedException {
        live.run(Generated.script(rows, 36));
        jumpAbout(Generated::storedCell);
        live.run(LONG_QUERY);
        System.out.println("while a query runs: " + frames.jump(8, Generated::storedCell));
        double[] cancels = new double[10];
        for (int i = 0; i < cancels.length; i++) {
            cancels[i] = frames.millisUntil(
                    this::cancel, () -> live.bench.activities().running().isEmpty());
            live.run(i + 1 < cancels.length ? LONG_QUERY : "");
            Thread.sleep(100 + 37L * i);
        }
        Arrays.sort(cancels);
        System.out.printf(
                "cancel, until the window shows it: median %.0f ms, worst of 10 %.0f ms%n", cancels[5], cancels[9]);
    }

    private void cancel() {
        if (live.bench.activities().running().isEmpty()) {
            throw new AssertionError("the query ended by itself: "
                    + live.bench.editor().mistake().get());
        }
        live.bench.activities().cancelNewest();
    }

    private void jumpAbout(BiFunction<Long, Integer, String> expected) {
        live.awaitCells();
        System.out.println(get(() -> Figures.size(
                        live.grid().rows(), live.grid().columns()) + ", "
                + live.grid().visible().rows() + " × " + live.grid().visible().columns() + " in view"));
        System.out.println("first jumps: " + frames.jump(3, expected));
        System.out.println("later jumps: " + frames.jump(6, expected));
        System.out.println("empty frames: " + frames.repeat(120, () -> {}));
    }
}
