package furrow.engine.bench;

import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** Has each engine answer all the questions of some suites in one process, with the machine to itself. */
final class Race {
    /** A peer that takes this many times as long as another peer, and not just a moment, is spared further runs. */
    private static final double HOPELESS = 2.5;

    private static final double MOMENT_MILLIS = 200;

    private final Path folder;
    private final int threads;
    private final int runs;
    private final List<Heat> heats = new ArrayList<>();

    /** A suite, the files of its tables, and its times. */
    record Heat(Suite suite, Map<String, Path> files, Scores scores) {}

    Race(Path folder, int threads, int runs) {
        this.folder = folder;
        this.threads = threads;
        this.runs = runs;
    }

    void add(Suite suite, Map<String, Path> files) {
        heats.add(new Heat(suite, files, new Scores(suite.name())));
    }

    void run(List<Contender> peers) throws IOException {
        if (heats.isEmpty()) {
            return;
        }
        CommandLine command = new CommandLine(folder, threads, runs);
        try (FurrowEngine library = new FurrowEngine(folder, threads)) {
            library.session.warmUp(new Monitor(""));
            for (Heat heat : heats) {
                time(Contender.FURROW, library, heat, step -> command.add(heat, step, library.check(step.ordered())));
            }
        }
        command.run();
        for (Contender peer : peers) {
            try (Engine engine = peer.start(folder, threads)) {
                heats.stream()
                        .filter(heat -> peer.takes(heat.suite))
                        .forEach(heat -> time(peer, engine, heat, _ -> {}));
            } catch (IOException | UncheckedIOException e) {
                System.out.println(peer.title + " is left out: " + e.getMessage());
            }
        }
        heats.forEach(heat -> heat.scores.print());
    }

    /** Each question runs three times, and more often when all of the suite's have had their turn. */
    private void time(Contender contender, Engine engine, Heat heat, Consumer<Step> answered) {
        System.err.printf("%tT %s, %s%n", LocalTime.now(ZoneId.systemDefault()), heat.suite.name(), contender.title);
        heat.files.forEach(engine::load);
        engine.encode(heat.suite.tables(), heat.suite.keys());
        List<Runnable> later = new ArrayList<>();
        for (Step step : heat.suite.steps()) {
            for (DoubleSupplier way : engine.ways(step)) {
                double limit = Math.max(MOMENT_MILLIS, HOPELESS * heat.scores.fastestPeer(step.name()));
                List<Double> times = new ArrayList<>(List.of(way.getAsDouble()));
                while (times.size() < Timing.EARLY_RUNS && times.getLast() < limit) {
                    times.add(way.getAsDouble());
                }
                double[] sums = engine.sums(step.ordered());
                answered.accept(step);
                heat.scores.add(step.name(), contender, Timing.of(times), sums);
                later.add(() -> {
                    while (times.size() < runs && Collections.min(times) < Math.min(limit, Timing.LONG_MILLIS)) {
                        times.add(way.getAsDouble());
                    }
                    heat.scores.add(step.name(), contender, Timing.of(times), sums);
                });
            }
        }
        later.forEach(Runnable::run);
        heat.suite.tables().forEach(engine::drop);
    }
}
