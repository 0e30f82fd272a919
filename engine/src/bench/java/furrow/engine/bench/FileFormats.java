package furrow.engine.bench;

import furrow.engine.syntax.Lexer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times each reader and writer that DuckDB has too, in a warm process. Each engine reads the file that DuckDB wrote. */
final class FileFormats {
    private static final List<String> EXTENSIONS = List.of("csv", "parquet", "jsonl");

    private FileFormats() {}

    static void run(Path folder, Path groups, int rows, int threads, int runs) {
        String words = "md5(n::VARCHAR) || ' said \"' || md5((n % 1000)::VARCHAR) || '\", twice'";
        String wide = IntStream.range(0, 12_000)
                .mapToObj(k -> "(n * " + (k + 7) + ") % 1000 AS c" + k)
                .collect(Collectors.joining(", "));
        Map<String, String> shapes = new LinkedHashMap<>();
        shapes.put("group-by table", "FROM " + DuckDbEngine.quote(groups));
        shapes.put(
                "quoted text",
                "SELECT n, " + words + " AS memo, md5((n % 5000)::VARCHAR) AS author FROM range(" + rows / 5
                        + ") t(n)");
        shapes.put("12,000 columns", "SELECT " + wide + " FROM range(" + Math.max(1, rows / 20_000) + ") t(n)");
        Scores scores = new Scores("files");
        shapes.forEach((shape, sql) -> {
            try (DuckDbEngine duckdb = new DuckDbEngine(folder, threads);
                    FurrowEngine furrow = new FurrowEngine(folder, threads)) {
                duckdb.create("source", sql);
                EXTENSIONS.forEach(extension -> compare(
                        furrow, duckdb, folder.resolve("theirs." + extension), extension + ", " + shape, runs, scores));
            }
        });
        scores.print();
    }

    private static void compare(
            FurrowEngine furrow, DuckDbEngine duckdb, Path theirs, String name, int runs, Scores scores) {
        Path ours = theirs.resolveSibling(String.valueOf(theirs.getFileName()).replace("theirs", "ours"));
        String reader = name.startsWith("jsonl") ? "read_json(%s, map_inference_threshold = -1)" : "%s";
        Timing theirWrite = Timing.of(
                runs,
                () -> duckdb.execute("COPY source TO " + DuckDbEngine.quote(theirs)),
                () -> Benchmark.delete(theirs));
        Timing theirRead =
                Timing.of(runs, () -> duckdb.create("x", "FROM " + reader.formatted(DuckDbEngine.quote(theirs))));
        double[] source = duckdb.sums(0);
        Timing ourRead = Timing.of(runs, () -> {
            furrow.session.remove("x");
            furrow.session.cache().clear();
            return furrow.load("x", theirs);
        });
        scores.add("read " + name, Contender.FURROW, ourRead, furrow.sums(0));
        scores.add("read " + name, Contender.DUCKDB, theirRead, source);
        Timing ourWrite = Timing.of(
                runs,
                () -> furrow.session
                        .run("fwrite(x, " + Lexer.quoteText(ours.toString()) + ")")
                        .close(),
                () -> Benchmark.delete(ours));
        duckdb.create("x", "FROM " + reader.formatted(DuckDbEngine.quote(ours)));
        scores.add("write " + name, Contender.FURROW, ourWrite, duckdb.sums(0));
        scores.add("write " + name, Contender.DUCKDB, theirWrite, source);
        Stream.of(ours, theirs).forEach(Benchmark::delete);
    }
}
