package furrow.engine.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Generates its data, runs Furrow beside DuckDB, checks the answers and prints Markdown tables. */
final class Benchmark {
    private static final List<String> SUITES =
            List.of("import", "filter", "sort", "group", "join", "naive", "files", "profile");

    private final List<String> suites = new ArrayList<>();
    private int rows = 10_000_000;
    private int threads = Runtime.getRuntime().availableProcessors();
    private int runs = 5;

    private Benchmark() {}

    static void main(String[] arguments) throws IOException, SQLException {
        Benchmark benchmark = new Benchmark();
        for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (SUITES.contains(argument)) {
                benchmark.suites.add(argument);
            } else if (!rest.hasNext() || !benchmark.set(argument, rest.next())) {
                System.err.println(
                        "usage: bench [" + String.join(" | ", SUITES) + "]... [--rows N] [--threads N] [--runs N]");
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

    static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private boolean set(String option, String value) {
        int number = value.matches("[1-9]\\d{0,8}") ? Integer.parseInt(value) : 0;
        switch (option) {
            case "--rows" -> rows = number;
            case "--threads" -> threads = number;
            case "--runs" -> runs = number;
            default -> number = 0;
        }
        return number > 0;
    }

    private boolean wants(String... names) {
        return suites.isEmpty() || Stream.of(names).anyMatch(suites::contains);
    }

    private void run(Path folder) throws IOException, SQLException {
        System.out.printf(Locale.ROOT, "%,d rows, %d threads, best of %d runs, in milliseconds%n", rows, threads, runs);
        Path groups = folder.resolve("groups.csv");
        if (wants("files", "import", "filter", "sort", "group", "profile")) {
            new Data().writeGroups(groups, rows);
        }
        if (wants("import")) {
            printHeader("import");
            printRow(
                    "CSV, " + Files.size(groups) / 1_000_000 + " MB, new process",
                    FreshImport.time("furrow", groups, rows, threads, runs),
                    FreshImport.time("duckdb", groups, rows, threads, runs));
        }
        if (wants("filter", "sort", "group")) {
            try (Contest contest = new Contest(folder, threads)) {
                contest.load("x", groups);
                run(contest, "filter", Suites.FILTERS);
                run(contest, "sort", Suites.SORTS);
                run(contest, "group", Suites.GROUPS);
            }
        }
        if (wants("join")) {
            new Data().writeJoins(folder, rows);
            try (Contest contest = new Contest(folder, threads)) {
                List.of("facts", "small", "medium", "big")
                        .forEach(name -> contest.load(name, folder.resolve(name + ".csv")));
                run(contest, "join", Suites.JOINS);
            }
        }
        if (wants("profile")) {
            ProfilingCost.run(folder, groups, threads, runs);
        }
        if (wants("files")) {
            FileFormats.run(folder, groups, rows, threads, Math.min(runs, 2));
        }
        if (wants("naive")) {
            NaiveQueries.run(folder, 5L * rows, threads, runs);
        }
    }

    private void run(Contest contest, String suite, List<Step> steps) throws SQLException {
        if (!wants(suite)) {
            return;
        }
        printHeader(suite);
        double logarithms = 0;
        for (Step step : steps) {
            Contest.Timing ours = contest.timeFurrow(step, runs);
            Contest.Timing theirs = contest.timeDuckdb(step, runs);
            contest.checkAnswers(step);
            logarithms += Math.log(printRow(step.name(), ours, theirs));
        }
        System.out.printf(
                Locale.ROOT, "| **geometric mean** | | | | | **%.1fx** |%n", Math.exp(logarithms / steps.size()));
    }

    static void printHeader(String suite) {
        System.out.printf(
                "%n| %s | Furrow, first | DuckDB, first | Furrow | DuckDB | ratio |%n| --- | --: | --: | --: | --: | --: |%n",
                suite);
    }

    static double printRow(String name, Contest.Timing ours, Contest.Timing theirs) {
        double ratio = theirs.best() / ours.best();
        System.out.printf(
                Locale.ROOT,
                "| %s | %.0f | %.0f | %.1f | %.1f | %.1fx |%n",
                name,
                ours.first(),
                theirs.first(),
                ours.best(),
                theirs.best(),
                ratio);
        return ratio;
    }
}
