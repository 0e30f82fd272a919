package furrow.engine.bench;

import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Runs the same queries with the window's full profile and with only their steps timed, in turns. */
final class ProfilingCost {
    private static final int WARM_UP_RUNS = 4;

    private ProfilingCost() {}

    static void run(Path folder, Path groups, int threads, int runs) throws IOException {
        try (Session session = new Session(
                Settings.defaults().withCacheFolder(folder.resolve("cache")).withThreads(threads))) {
            session.open(groups, "x", new Monitor("import"), Snapshot::close)
                    .snapshot()
                    .close();
            System.out.printf("%n| profile, median | steps only | full trace | cost |%n| --- | --: | --: | --: |%n");
            List<Step> steps = Suite.all().stream()
                    .filter(suite -> List.of("filter", "group").contains(suite.name()))
                    .flatMap(suite -> suite.steps().stream())
                    .toList();
            double logarithms = 0;
            for (Step step : steps) {
                logarithms += Math.log(compare(session, step, runs));
            }
            System.out.printf(
                    Locale.ROOT,
                    "| **geometric mean** | | | **%+.1f%%** |%n",
                    100 * Math.expm1(logarithms / steps.size()));
        }
    }

    private static double compare(Session session, Step step, int runs) {
        double[] plain = new double[runs];
        double[] traced = new double[runs];
        for (int run = -WARM_UP_RUNS; run < runs; run++) {
            for (int turn = 0; turn < 2; turn++) {
                boolean tracing = (run + turn) % 2 == 0;
                Monitor monitor = new Monitor(step.name(), tracing ? Monitor.Detail.TRACE : Monitor.Detail.STEPS);
                long start = System.nanoTime();
                session.run(step.text("furrow"), monitor).close();
                (tracing ? traced : plain)[Math.max(0, run)] = (System.nanoTime() - start) / 1e6;
            }
        }
        Arrays.sort(plain);
        Arrays.sort(traced);
        double ratio = traced[runs / 2] / plain[runs / 2];
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.2f | %+.1f%% |%n",
                step.name(),
                plain[runs / 2],
                traced[runs / 2],
                100 * (ratio - 1));
        return ratio;
    }
}
