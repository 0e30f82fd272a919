package furrow.engine.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** How Furrow's time changes with the threads and the rows, and how near a scan comes to the speed of memory. */
final class Scaling {
    private Scaling() {}

    static void run(Path folder, Data data, int rows, int threads, int runs) throws IOException {
        Data tenth = new Data(Files.createDirectories(folder.resolve("tenth")), rows / 10);
        System.out.printf("%n| scale | 1 thread / %d threads | all rows / a tenth |%n| --- | --: | --: |%n", threads);
        for (Suite suite : Suite.all()) {
            if (suite.tables().equals(List.of("x"))) {
                // The first pass also compiles the code, which would count against whichever case ran first.
                best(suite, folder, data, threads, 2 * runs);
                double[] all = best(suite, folder, data, threads, runs);
                double[] alone = best(suite, folder, data, 1, runs);
                double[] few = best(suite, folder, tenth, threads, runs);
                for (int k = 0; k < all.length; k++) {
                    System.out.printf(
                            Locale.ROOT,
                            "| %s: %s | %.2f | %.1f |%n",
                            suite.name(),
                            suite.steps().get(k).name(),
                            alone[k] / all[k],
                            all[k] / few[k]);
                }
            }
        }
        try (FurrowEngine furrow = new FurrowEngine(folder, threads)) {
            furrow.load("x", data.file("x"));
            Step scan = new Step("", Map.of("furrow", "x[, .(sum(v3))]"));
            System.out.printf(
                    Locale.ROOT,
                    "%nSumming a column reads %.1f GB a second; a plain loop over as much memory, %.1f.%n",
                    8e-6 * rows / Timing.of(4 * runs, () -> furrow.ask(scan)).best(),
                    8e-6 * rows / plainLoop(rows, threads, 4 * runs));
        }
    }

    private static double[] best(Suite suite, Path folder, Data data, int threads, int runs) throws IOException {
        try (FurrowEngine furrow = new FurrowEngine(folder, threads)) {
            furrow.load("x", data.file("x"));
            return suite.steps().stream()
                    .mapToDouble(step -> Timing.of(runs, () -> furrow.ask(step)).best())
                    .toArray();
        }
    }

    private static double plainLoop(int rows, int threads, int runs) {
        long[][] parts = new long[threads][rows / threads];
        Stream.of(parts).forEach(part -> Arrays.fill(part, 1));
        return Timing.of(
                        runs,
                        () -> Timing.millis(() -> {
                            if (Stream.of(parts)
                                            .parallel()
                                            .mapToLong(Scaling::sum)
                                            .sum()
                                    != rows - rows % threads) {
                                throw new IllegalStateException("the plain loop's sum is wrong");
                            }
                        }))
                .best();
    }

    private static long sum(long[] values) {
        long sum = 0;
        for (long value : values) {
            sum += value;
        }
        return sum;
    }
}
