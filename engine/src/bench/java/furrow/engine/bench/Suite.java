package furrow.engine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Some questions on the same tables. */
record Suite(String name, List<String> tables, List<Step> steps) {
    static final Path FOLDER = Path.of(System.getProperty("furrow.root", "."), "engine", "src", "bench");

    /** A suite without texts for Polars is between Furrow and DuckDB alone. */
    boolean isFor(Contender contender) {
        return contender == Contender.FURROW
                || contender == Contender.DUCKDB
                || steps.getFirst().texts().containsKey("polars");
    }

    static List<Suite> all() throws IOException {
        return onCsv(_ -> true);
    }

    static List<Suite> onCsv(Predicate<String> picked) throws IOException {
        return read("questions.txt", picked);
    }

    static List<Suite> onParquet(Predicate<String> picked) throws IOException {
        return read("parquet-questions.txt", picked);
    }

    /** TPC-H's own queries, as its generator's library carries them. They have no text in brackets. */
    static Suite tpchInSql(Predicate<String> picked) throws IOException {
        List<Step> steps = new ArrayList<>();
        for (int number = 1; number <= 22; number++) {
            try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
                String sql = new String(in.readAllBytes(), UTF_8)
                        .replaceAll("--.*|;\\s*\\z", "")
                        .strip();
                steps.add(new Step("q" + number, Map.of("sql", sql)));
            }
        }
        steps.removeIf(step -> !picked.test(step.name()));
        return new Suite(
                "tpch in SQL",
                TpchTable.getTables().stream().map(TpchTable::getTableName).toList(),
                steps);
    }

    /** The questions whose names are picked, in the suites that have any. */
    private static List<Suite> read(String file, Predicate<String> picked) throws IOException {
        List<Suite> suites = new ArrayList<>();
        for (String line : Files.readString(FOLDER.resolve(file))
                .replaceAll("\\R {4}", " ")
                .split("\\R", 0)) {
            if (line.startsWith("[")) {
                String[] parts = line.substring(1).split("] ", 2);
                suites.add(new Suite(parts[0], List.of(parts[1].split(" ", 0)), new ArrayList<>()));
            } else if (line.startsWith(" ")) {
                String[] parts = line.strip().split(": ", 2);
                suites.getLast().steps.getLast().texts().put(parts[0], parts[1]);
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                suites.getLast().steps.add(new Step(line, new HashMap<>()));
            }
        }
        suites.forEach(suite -> suite.steps.removeIf(step -> !picked.test(step.name())));
        suites.removeIf(suite -> suite.steps.isEmpty());
        return suites;
    }
}
