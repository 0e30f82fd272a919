package furrow.engine.bench;

import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/**
 * Times answers from files that DuckDB wrote, beside DuckDB. Where opening counts, each run has a new session and an
 * empty cache, so neither engine has seen the files, though the process is warm and the system has them in memory.
 */
final class FirstAnswers {
    private static final List<Contender> BOTH = List.of(Contender.FURROW, Contender.DUCKDB);
    private static final int IN_A_ROW = 10;
    private static final Step NOTHING = new Step("", Map.of("furrow", "data.table(1)", "sql", "SELECT 1"));
    private static final Step SALES = new Step(
            "",
            Map.of(
                    "furrow", "DT[, .(amount = sum(amount)), by = region]",
                    "sql", "SELECT region, sum(amount) FROM DT GROUP BY ALL"));

    private final Path folder;
    private final DuckDbData data;
    private final Predicate<String> picked;
    private final int threads;
    private final int runs;
    private boolean isWarm;

    FirstAnswers(Path folder, DuckDbData data, Predicate<String> picked, int threads, int runs) {
        this.folder = folder;
        this.data = data;
        this.picked = picked;
        this.threads = threads;
        this.runs = runs;
    }

    void each(Suite suite) throws IOException {
        Scores scores = new Scores("first answer, " + suite.name());
        for (Step step : suite.steps()) {
            fromNothing(step.name(), files(suite, List.of(step)), List.of(step), scores);
        }
        scores.print();
    }

    void inARow() throws IOException {
        Scores scores = new Scores("questions in a row");
        for (Suite suite : Suite.onParquet(picked)) {
            List<Step> steps = suite.steps().stream().limit(IN_A_ROW).toList();
            fromNothing(suite.name() + ", the first " + steps.size(), files(suite, steps), steps, scores);
        }
        scores.print();
    }

    void smallFiles() throws IOException {
        Scores scores = new Scores("files of two rows");
        for (String extension : List.of("csv", "parquet")) {
            for (int count : List.of(100, 1000, 10_000)) {
                String name = count + "-" + extension;
                if (picked.test(name)) {
                    Path pattern = data.smallFiles(count, extension).resolve("*." + extension);
                    fromNothing(name, Map.of("DT", pattern), List.of(SALES), scores);
                }
            }
        }
        scores.print();
    }

    /** Furrow's time is that of the whole command, from the start of its process. DuckDB is running already. */
    void twoColumns() throws IOException {
        Path file = data.csv();
        Path answer = folder.resolve("answer.csv");
        String name = "two columns of 30, " + Files.size(file) / 1_000_000 + " MB";
        ProcessBuilder query = new ProcessBuilder(ProcessEngine.likeCommandLine(
                        "furrow.app.Main", "query", "" + file, "--threads", "" + threads, "-e", SALES.text("furrow")))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .redirectOutput(answer.toFile());
        Path home = folder.resolve("home");
        query.environment().put("FURROW_HOME", home.toString());
        Timing timing = Timing.of(runs, () -> ProcessEngine.finish(query), () -> Benchmark.delete(home));
        Scores scores = new Scores("furrow query on a CSV");
        try (Engine furrow = new FurrowEngine(folder, threads)) {
            furrow.load("answer", answer);
            scores.add(name, Contender.COMMAND, timing, furrow.sums(-1));
        }
        fromNothing(Contender.DUCKDB, name, Map.of("DT", file), List.of(SALES), scores);
        scores.print();
    }

    Map<String, Path> files(Suite suite, List<Step> steps) throws IOException {
        Map<String, Path> files = new LinkedHashMap<>();
        for (String table : suite.tables()) {
            if (steps.stream().anyMatch(step -> step.uses(table))) {
                files.put(table, data.parquet(table));
            }
        }
        return files;
    }

    private void fromNothing(String name, Map<String, Path> files, List<Step> steps, Scores scores) {
        BOTH.forEach(contender -> fromNothing(contender, name, files, steps, scores));
    }

    private void fromNothing(
            Contender contender, String name, Map<String, Path> files, List<Step> steps, Scores scores) {
        List<double[]> sums = new ArrayList<>();
        Timing timing = Timing.of(runs, () -> {
            sums.clear();
            try (Engine engine = start(contender)) {
                double millis = Timing.millis(() -> files.forEach(engine::open));
                for (Step step : steps) {
                    millis += engine.ask(step);
                    sums.add(engine.sums(step.ordered()));
                }
                return millis;
            }
        });
        scores.add(
                name,
                contender,
                timing,
                sums.stream().flatMapToDouble(DoubleStream::of).toArray());
    }

    private Engine start(Contender contender) {
        Benchmark.delete(folder.resolve("cache"));
        try {
            Engine engine = contender.start(folder, threads);
            if (engine instanceof FurrowEngine furrow && !isWarm) {
                furrow.session.warmUp(new Monitor(""));
                isWarm = true;
            }
            engine.ask(NOTHING);
            return engine;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
