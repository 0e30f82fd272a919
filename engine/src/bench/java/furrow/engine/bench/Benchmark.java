package furrow.engine.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generates its data, runs Furrow and then each peer that is installed, checks the answers and prints Markdown tables. */
final class Benchmark {
    private static final List<String> SUITES = List.of(
            "import",
            "filter",
            "sort",
            "group",
            "join",
            "compare",
            "wide",
            "everyday",
            "series",
            "rides",
            "parcels",
            "first",
            "ten",
            "tpch",
            "sqlfirst",
            "languages",
            "folders",
            "columns",
            "scale",
            "spill",
            "sources",
            "naive",
            "files",
            "profile");

    private final List<String> suites = new ArrayList<>();
    private final List<Contender> peers = new ArrayList<>(
            Stream.of(Contender.values()).filter(Contender::isPeer).toList());
    private final List<String> questions = new ArrayList<>();
    private @Nullable Path kept;
    private int rows = DuckDbData.FULL_ROWS;
    private int threads = Runtime.getRuntime().availableProcessors();
    private int runs = 7;

    private Benchmark() {}

    static void main(String[] arguments) throws IOException {
        Benchmark benchmark = new Benchmark();
        for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (SUITES.contains(argument)) {
                benchmark.suites.add(argument);
            } else if (!rest.hasNext() || !benchmark.set(argument, rest.next())) {
                System.err.println("usage: bench [" + String.join(" | ", SUITES)
                        + "]... [--rows N] [--threads N] [--runs N] [--peers DuckDB,Polars,data.table|none]"
                        + " [--questions q1,q2] [--data FOLDER]");
                System.exit(2);
            }
        }
        Path folder = Files.createTempDirectory("furrow-bench");
        try {
            benchmark.run(folder);
        } finally {
            delete(folder);
        }
    }

    static void delete(Path path) {
        if (Files.exists(path)) {
            try (Stream<Path> files = Files.walk(path)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private boolean set(String option, String value) {
        if (option.equals("--peers")) {
            List<String> names = List.of(value.split(",", 0));
            peers.removeIf(one -> !names.contains(one.title));
            return value.equals("none") || peers.size() == names.size();
        }
        if (option.equals("--questions")) {
            return questions.addAll(List.of(value.split(",", 0)));
        }
        if (option.equals("--data")) {
            kept = Path.of(value).toAbsolutePath();
            return true;
        }
        int number = value.matches("[1-9]\\d{0,8}") ? Integer.parseInt(value) : 0;
        switch (option) {
            case "--rows" -> rows = number;
            case "--threads" -> threads = number;
            case "--runs" -> runs = number;
            default -> number = 0;
        }
        return number > 0;
    }

    private boolean wants(String name) {
        return suites.isEmpty() || suites.contains(name);
    }

    /** A question is picked by its whole name or its first word. */
    private boolean isPicked(String name) {
        return questions.isEmpty() || questions.stream().anyMatch(word -> (name + " ").startsWith(word + " "));
    }

    private void run(Path folder) throws IOException {
        System.out.printf(Locale.ROOT, "%,d rows, %d threads, %d runs, in milliseconds%n", rows, threads, runs);
        Path inputs = kept == null ? folder : Files.createDirectories(kept.resolve(rows + "-rows"));
        Data data = new Data(inputs, rows);
        if (wants("import")) {
            timeImport(folder, data.file("x"));
        }
        FirstAnswers answers = new FirstAnswers(folder, new DuckDbData(inputs, rows), this::isPicked, threads, runs);
        Race race = new Race(folder, threads, runs);
        for (Suite suite : Suite.onCsv(this::isPicked)) {
            if (wants(suite.name())) {
                race.add(suite, data.files(suite.tables()));
            }
            // For the other two, the text in SQL spells out what is one function in brackets.
            if (wants("languages") && !List.of("compare", "series").contains(suite.name())) {
                BothLanguages.run(suite, folder, data, threads, runs);
            }
        }
        Suite tpch = TpchQueries.suite(this::isPicked);
        if (wants("tpch") && !tpch.steps().isEmpty()) {
            race.add(tpch, answers.files(tpch, TpchQueries.suite(_ -> true).steps()));
        }
        race.run(peers);
        if (wants("first")) {
            for (Suite suite : Suite.onParquet(this::isPicked)) {
                answers.each(suite);
            }
        }
        if (wants("ten")) {
            answers.inARow();
        }

        if (wants("sqlfirst")) {
            answers.each(tpch);
        }
        if (wants("folders")) {
            answers.smallFiles();
        }
        if (wants("columns")) {
            answers.twoColumns();
        }
        if (wants("scale")) {
            Scaling.run(folder, data, rows, threads, runs);
        }
        if (wants("spill")) {
            runInSmallHeap(Spilling.class, folder);
        }
        if (wants("sources")) {
            runInSmallHeap(Sources.class, folder);
        }
        if (wants("profile")) {
            ProfilingCost.run(folder, data.file("x"), threads, runs);
        }
        if (wants("files")) {
            FileFormats.run(folder, data.file("x"), rows, threads, runs);
        }
        if (wants("naive")) {
            NaiveQueries.run(folder, 5L * rows, threads, runs);
        }
    }

    private void runInSmallHeap(Class<?> main, Path folder) {
        List<String> command = ProcessEngine.java(main.getName(), folder.toString(), "" + threads);
        command.add(command.indexOf("-cp"), "-Xmx512m");
        ProcessEngine.finish(new ProcessBuilder(command).inheritIO());
    }

    private void timeImport(Path folder, Path file) throws IOException {
        Scores scores = new Scores("import");
        String name = "CSV, " + Files.size(file) / 1_000_000 + " MB, new process";
        forEachContender(contender -> {
            List<double[]> sums = new ArrayList<>();
            Timing timing = Timing.of(runs, () -> {
                delete(folder.resolve("cache"));
                try (Engine engine = contender.startFresh(folder, threads)) {
                    double millis = engine.load("x", file);
                    if (sums.isEmpty()) {
                        sums.add(engine.sums(-1));
                    }
                    return millis;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            scores.add(name, contender, timing, sums.getFirst());
        });
        scores.print();
    }

    private interface Turn {
        void take(Contender contender) throws IOException;
    }

    private void forEachContender(Turn turn) throws IOException {
        turn.take(Contender.COMMAND);
        for (Contender peer : peers) {
            try {
                turn.take(peer);
            } catch (IOException | UncheckedIOException e) {
                System.out.println(peer.title + " is left out: " + e.getMessage());
            }
        }
    }
}
