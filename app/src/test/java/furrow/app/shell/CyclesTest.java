package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.tables.OpenTable;
import furrow.app.work.Activity;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Tabs that are closed at awkward moments, and very often. */
@EnabledOnOs(OS.LINUX)
class CyclesTest extends WindowFixture {
    /** Enough to fill the list of recent activities. */
    private static final int WARM_UP = 15;

    private static final int CYCLES = Integer.getInteger("furrow.cycles", 50);

    private final List<WeakReference<OpenTable>> tabs = new ArrayList<>();

    /** The bytes of the objects that are alive: of the arrays of ints, in which images are held, and of all others. */
    private record Heap(long pixels, long others) {
        static Heap alive() throws JMException {
            String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {null},
                            new String[] {String[].class.getName()});
            Map<Boolean, Long> bytes = histogram
                    .lines()
                    .map(line -> line.strip().split(" +"))
                    .filter(row -> row[0].endsWith(":") && !row[3].contains("Filler"))
                    .collect(Collectors.partitioningBy(
                            row -> row[3].equals("[I"), Collectors.summingLong(row -> Long.parseLong(row[2]))));
            assertThat(bytes.values()).allMatch(sum -> sum > 0);
            return new Heap(bytes.get(true), bytes.get(false));
        }
    }

    @Test
    void aTabClosedDuringItsQueryCancelsIt() {
        run("huge <- data.table(row = 1:4e9)");
        Activity query = get(() -> {
            live.table().clicks().find("77", false);
            return live.bench.activities().recent().getFirst();
        });
        perform("close.tab");
        live.awaitIdle();
        assertThat(get(query::state)).isEqualTo(Activity.State.CANCELLED);
        assertThat(get(() -> List.copyOf(live.bench.notices().errors()))).isEmpty();
        run("huge[1:2]");
        expectRows("1", "2");
    }

    @Test
    void cyclesOfOpenQueryCancelAndCloseLeaveNothing() throws IOException, JMException {
        Path file = write(
                "t.csv",
                IntStream.rangeClosed(1, 5000)
                        .mapToObj(row -> row + ",k" + row % 10)
                        .collect(Collectors.joining("\n", "a,b\n", "\n")));
        live.bench.session().configure(live.bench.session().settings().withMemoryBytes(1 << 18));
        for (int cycle = 0; cycle < WARM_UP; cycle++) {
            cycle(file);
        }
        Heap heap = settledHeap();
        int handles = handles();
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            cycle(file);
        }
        // Saving the draft and the history opens files for a moment.
        live.await("the handles to close", () -> handles() <= handles);
        live.await("the mappings to go", () -> !mappings().contains(folder + "/cache/tables") && !isSpilled());
        assertThat(folder.resolve("cache/spill")).isEmptyDirectory();
        Heap after = settledHeap();
        assertThat(after.others - heap.others).as("bytes of heap gained").isLessThan(4 << 20);
        // The software renderer pools images of the window, of up to 5 MB each, and lets go of them when it likes.
        assertThat(after.pixels - heap.pixels).as("bytes of pixels gained").isLessThan(25 << 20);
    }

    private void cycle(Path file) {
        act(() -> {
            live.drop(file);
            closeTabs();
        });
        live.awaitIdle();
        act(() -> live.drop(file));
        live.awaitCells();
        run("data.table(k = sample(1e15, 1e5, TRUE))[order(k)]");
        assertThat(isSpilled()).isTrue();
        live.run("for (i in 1:1e6) t[order(-a)]");
        act(live.bench.activities()::cancelAll);
        live.awaitIdle();
        act(() -> {
            live.bench.tables().open().getFirst().clicks().cycleSort("b", false);
            closeTabs();
        });
        live.awaitIdle();
        live.await("the memory to be freed", () -> live.bench.session().liveRegions() == 0);
        assertThat(get(() -> List.copyOf(live.bench.notices().errors()))).isEmpty();
    }

    private void closeTabs() {
        for (OpenTable tab : List.copyOf(live.bench.tables().open())) {
            tabs.add(new WeakReference<>(tab));
            live.bench.tables().close(tab);
        }
    }

    private boolean isSpilled() {
        return mappings().contains(folder + "/cache/spill");
    }

    private static String mappings() {
        try {
            return Files.readString(Path.of("/proc/self/maps"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int handles() {
        return new File("/proc/self/fd").list().length;
    }

    /** A closed tab lives until the next look at its file is due, and the latest may live until it has a successor. */
    private Heap settledHeap() throws JMException {
        // An idle window warms the engine up, on tables of its own.
        CompletableFuture<Boolean> measured = new CompletableFuture<>();
        act(() -> live.bench.activities().start("busy", _ -> measured.join(), _ -> {}, _ -> {}));
        live.await(
                "the warm-up to give way",
                () -> Thread.getAllStackTraces().values().stream()
                        .flatMap(Stream::of)
                        .noneMatch(frame -> frame.getMethodName().equals("warmUp")));
        live.await("the closed tabs to be collected", () -> {
            System.gc();
            return tabs.stream().filter(tab -> !tab.refersTo(null)).count() <= 1;
        });
        Heap used = Heap.alive();
        measured.complete(true);
        live.awaitIdle();
        return used;
    }
}
