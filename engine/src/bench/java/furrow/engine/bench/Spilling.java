package furrow.engine.bench;

import furrow.engine.Session;
import furrow.engine.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Sorts, groups and joins a table many times the memory budget, in a Java with a 512 MB heap. Linux only. */
final class Spilling {
    private static final long ROWS = 260_000_000;

    /** A prime, so the first rows of this many have different keys, and each later one repeats a key. */
    private static final long KEYS = 250_000_013;

    private static final long SUM = ROWS * (ROWS + 1) / 2;

    private Spilling() {}

    static void main(String[] arguments) {
        try (Session session = new Session(Settings.defaults()
                .withCacheFolder(Path.of(arguments[0], "cache"))
                .withThreads(Integer.parseInt(arguments[1]))
                .withMemoryBytes(1 << 30))) {
            System.out.println(
                    "\n| 8.3 GB in a budget of 1 GB | seconds | most anonymous memory, MB |\n| --- | --: | --: |");
            session.setText("rows", "" + ROWS);
            session.setText("keys", "" + KEYS);
            time(
                    session,
                    "write the table",
                    "t <- data.table(id = 1:rows)[, .(key = ((id * 1000003) %% keys) * 30000000001, big = id * 30000000001, half = id / 2, quarter = id / 4)]",
                    "t[, sum(as.integer(2 * half))] == " + SUM);
            time(
                    session,
                    "sort",
                    "a <- copy(t[order(key)])",
                    "a[, sum(key < shift(key), na.rm = TRUE) == 0 & sum(big %/% 30000000001) == " + SUM + "]");
            session.remove("a");
            time(
                    session,
                    "group, nearly unique",
                    "g <- t[, .(n = .N, total = sum(half)), by = key]",
                    "g[, .N == keys & sum(n) == rows & sum(as.integer(2 * total)) == " + SUM + "]");
            time(
                    session,
                    "join to those groups",
                    "a <- copy(g[t, on = \"key\"])",
                    "a[, .N == rows & sum(n) == rows + 2 * (rows - keys) & sum(n == 1 & total != half) == 0]");
        }
    }

    private static void time(Session session, String name, String script, String check) {
        CompletableFuture<Double> work = CompletableFuture.supplyAsync(
                () -> Timing.millis(() -> session.run(script).close()));
        long most = 0;
        for (; !work.isDone(); LockSupport.parkNanos(50_000_000)) {
            most = Math.max(most, anonymousKilobytes());
        }
        double millis = work.join();
        session.run("stopifnot(" + check + ")").close();
        System.out.printf(Locale.ROOT, "| %s | %.0f | %d |%n", name, millis / 1000, most / 1024);
    }

    private static long anonymousKilobytes() {
        try {
            return Long.parseLong(
                    Files.readString(Path.of("/proc/self/status")).replaceFirst("(?s).*RssAnon:\\s*(\\d+).*", "$1"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
