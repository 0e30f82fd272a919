package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.task.Monitor;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LeakTest {
    private static final int WARM_UP = 40;
    private static final int CYCLES = 500;
    private static final List<String> FILES = List.of("t.csv", "t.ftab", "t.parquet", "t.csv.gz");

    @TempDir
    Path folder;

    @Test
    void cyclesOfOpenQueryCancelAndCloseLeaveNothing() throws IOException {
        Files.writeString(
                folder.resolve("t.csv"),
                IntStream.rangeClosed(1, 5000)
                        .mapToObj(row -> row + ",k" + row % 10)
                        .collect(Collectors.joining("\n", "a,b\n", "\n")));
        try (Session session = new Session(
                Sessions.settings(folder.resolve("cache")).withThreads(3).withMemoryBytes(1 << 18))) {
            for (String name : FILES) {
                session.run("fwrite(fread('%s'), '%s')".formatted(folder.resolve("t.csv"), folder.resolve(name)))
                        .close();
            }
            for (int cycle = 0; cycle < WARM_UP; cycle++) {
                cycle(session, cycle);
            }
            long heap = heap();
            int handles = handles().size();
            for (int cycle = 0; cycle < CYCLES; cycle++) {
                cycle(session, cycle);
            }
            // Before any collection, which would close forgotten channels.
            assertThat(handles()).hasSizeLessThanOrEqualTo(handles).noneMatch(this::isOurs);
            assertThat(mappings()).isEmpty();
            assertThat(session.liveRegions()).isZero();
            assertThat(folder.resolve("cache/spill")).isEmptyDirectory();
            assertThat(heap() - heap).as("bytes of heap gained").isLessThan(CYCLES * 1000);
        }
    }

    private void cycle(Session session, int number) throws IOException {
        if (number % 10 == 0) {
            session.cache().clear();
        }
        Sessions.open(session, folder.resolve(FILES.get(number % FILES.size())), "t");
        assertThat(Sessions.csv(session, "t[a > 10, .(s = sum(a)), by = b][order(s)][, sum(s)]"))
                .isEqualTo("V1\n12502445");
        if (number % 5 == 0) {
            try (Result _ = session.run("data.table(k = sample(1e15, 1e5, TRUE))[order(k)]")) {
                assertThat(mappings()).anyMatch(line -> line.contains("/spill/"));
                if (FILES.get(number % FILES.size()).endsWith(".parquet")) {
                    assertThat(handles()).anyMatch(handle -> handle.endsWith("t.parquet"));
                } else {
                    assertThat(mappings()).anyMatch(line -> line.contains("/tables/"));
                }
            }
        }
        Monitor monitor = new Monitor("endless");
        Session.Listener canceller = new Session.Listener() {
            @Override
            public void printed(Snapshot value) {
                value.close();
                var _ = CompletableFuture.runAsync(monitor::cancel);
            }
        };
        String endless = "print(1); for (i in 1:1e6) x <- t[order(-a)][, .(v = cumsum(a)), by = b]";
        assertThatThrownBy(() -> session.run(endless, monitor, canceller)).hasMessageContaining("cancelled");
        session.remove("x");
        session.remove("t");
    }

    private boolean isOurs(String path) {
        return path.contains(folder.toString());
    }

    private List<String> mappings() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(this::isOurs)
                .toList();
    }

    private static List<String> handles() throws IOException {
        try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
            List<String> targets = new ArrayList<>();
            for (Path handle : handles.toList()) {
                try {
                    targets.add(Files.readSymbolicLink(handle).toString());
                } catch (IOException closedMeanwhile) {
                    // It is not held.
                }
            }
            return targets;
        }
    }

    private static long heap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
