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

/** Some questions on the same tables. The keys are columns of text that peers may {@link Engine#encode}. */
record Suite(String name, List<String> tables, List<String> keys, List<Step> steps) {
    static final Path FOLDER = Path.of(System.getProperty("furrow.root", "."), "engine", "src", "bench");

    /** data.table takes the text in brackets, but only that of a suite which Polars runs too. */
    boolean isFor(Contender contender) {
        Step step = steps.getFirst();
        return switch (contender) {
            case POLARS -> step.texts().containsKey("polars");
            case DATA_TABLE -> step.texts().containsKey("polars") && !step.isOnlySql();
            default -> true;
        };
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
                steps.add(new Step("q" + number, Map.of("sql", sql, "polars", "tpch.q" + number + "(tables)")));
            }
        }
        steps.removeIf(step -> !picked.test(step.name()));
        return new Suite(
                "tpch",
                TpchTable.getTables().stream().map(TpchTable::getTableName).toList(),
                List.of(),
                steps);
    }

    /** The questions whose names are picked, in the suites that have any. */
    private static List<Suite> read(String file, Predicate<String> picked) throws IOException {
        List<Suite> suites = new ArrayList<>();
        for (String line : Files.readString(FOLDER.resolve(file))
                .replaceAll("\\R {4}", " ")
                .split("\\R", 0)) {
            if (line.startsWith("[")) {
                String[] parts = line.substring(1).split("] |; keys: ", 0);
                List<String> keys = parts.length > 2 ? List.of(parts[2].split(" ", 0)) : List.of();
                suites.add(new Suite(parts[0], List.of(parts[1].split(" ", 0)), keys, new ArrayList<>()));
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
