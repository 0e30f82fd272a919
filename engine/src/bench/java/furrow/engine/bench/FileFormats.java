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
        try (DuckDbEngine duckdb = new DuckDbEngine(folder, threads);
                FurrowEngine furrow = new FurrowEngine(folder, threads)) {
            compareNested(furrow, duckdb, folder.resolve("nested.jsonl"), rows / 5, runs, scores);
        }
        scores.print();
    }

    /** Both engines read every value. The check is of fields that they have typed. */
    private static void compareNested(
            FurrowEngine furrow, DuckDbEngine duckdb, Path file, int rows, int runs, Scores scores) {
        String events = """
                SELECT n AS id, TIMESTAMP '2025-01-01' + to_seconds(n) AS seen,
                  {'name': 'user' || hash(n) %% 100000, 'age': 18 + n %% 60,
                   'home': {'city': 'city' || n %% 500, 'north': round(hash(n) %% 900000 / 1e4, 4)}} AS user,
                  ['tag' || n %% 7, 'tag' || n %% 31] AS tags,
                  [{'sku': 'p' || (n * k) %% 5000, 'price': (n + k) %% 9999 / 100} FOR k IN range(1, 2 + n %% 3)] AS items
                FROM range(%d) t(n)""".formatted(rows);
        duckdb.execute("COPY (" + events + ") TO " + DuckDbEngine.quote(file));
        Timing theirs = Timing.of(runs, () -> duckdb.create("x", "FROM " + DuckDbEngine.quote(file)));
        duckdb.create("fields", "SELECT id, x.user.age, x.user.home.city, items[1].price FROM x");
        Timing ours = readAnew(furrow, file, runs);
        furrow.session
                .run("fields <- x[, .(id, user.age, user.home.city, items.1.price)]")
                .close();
        scores.add("read jsonl, nested", Contender.FURROW, ours, furrow.sumsOf("fields"));
        scores.add("read jsonl, nested", Contender.DUCKDB, theirs, duckdb.sums(0));
        Benchmark.delete(file);
    }

    private static Timing readAnew(FurrowEngine furrow, Path file, int runs) {
        return Timing.of(runs, () -> {
            furrow.session.remove("x");
            furrow.session.cache().clear();
            return furrow.load("x", file);
        });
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
        Timing ourRead = readAnew(furrow, theirs, runs);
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
