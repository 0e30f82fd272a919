package furrow.engine.bench;

import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times each reader and writer that DuckDB has too, in a warm process. Each engine reads the file that DuckDB wrote. */
final class FileFormats {
    private static final List<String> EXTENSIONS = List.of("csv", "parquet", "jsonl");

    private FileFormats() {}

    static void run(Path folder, Path groups, int rows, int threads, int runs) throws IOException, SQLException {
        String words = "md5(n::VARCHAR) || ' said \"' || md5((n % 1000)::VARCHAR) || '\", twice'";
        String wide = IntStream.range(0, 12_000)
                .mapToObj(k -> "(n * " + (k + 7) + ") % 1000 AS c" + k)
                .collect(Collectors.joining(", "));
        Map<String, String> shapes = new LinkedHashMap<>();
        shapes.put("group-by table", "FROM read_csv('" + groups + "')");
        shapes.put(
                "quoted text",
                "SELECT n, " + words + " AS memo, md5((n % 5000)::VARCHAR) AS author FROM range(" + rows / 5
                        + ") t(n)");
        shapes.put("12,000 columns", "SELECT " + wide + " FROM range(" + Math.max(1, rows / 20_000) + ") t(n)");
        Benchmark.printHeader("files");
        for (Map.Entry<String, String> shape : shapes.entrySet()) {
            try (Connection duckdb = Contest.connect(threads);
                    Session session = new Session(Settings.defaults()
                            .withCacheFolder(folder.resolve("cache"))
                            .withThreads(threads))) {
                Contest.execute(duckdb, "CREATE TABLE source AS " + shape.getValue());
                for (String extension : EXTENSIONS) {
                    compare(session, duckdb, folder, extension, shape.getKey(), runs);
                }
            }
        }
    }

    private static void compare(
            Session session, Connection duckdb, Path folder, String extension, String shape, int runs)
            throws IOException, SQLException {
        Path theirs = folder.resolve("duckdb." + extension);
        Path ours = folder.resolve("furrow." + extension);
        Contest.Timing theirWrite = Contest.time(
                runs, () -> Contest.execute(duckdb, "COPY source TO '" + theirs + "'"), () -> delete(theirs));
        String reader = extension.equals("jsonl") ? "read_json('%s', map_inference_threshold = -1)" : "'%s'";
        Contest.Timing theirRead = Contest.time(
                runs,
                () -> Contest.execute(duckdb, "CREATE TABLE x AS FROM " + reader.formatted(theirs)),
                () -> Contest.execute(duckdb, "DROP TABLE IF EXISTS x"));
        Contest.Timing ourRead = Contest.time(
                runs,
                () -> session.open(theirs, "x", new Monitor(""), Snapshot::close)
                        .snapshot()
                        .close(),
                () -> {
                    session.remove("x");
                    delete(folder.resolve("cache"));
                });
        Contest.Timing ourWrite = Contest.time(
                runs,
                () -> session.run("fwrite(x, " + Lexer.quoteText(ours.toString()) + ")")
                        .close(),
                () -> delete(ours));
        // What Furrow read and then wrote must be, to DuckDB, the table that it started from.
        String digest = "SELECT count(*), sum(hash(#1::VARCHAR, #2::VARCHAR, #3::VARCHAR)) FROM ";
        Contest.execute(
                duckdb,
                "SELECT CASE WHEN (SELECT d FROM (" + digest + "source) d) = (SELECT d FROM (" + digest
                        + reader.formatted(ours) + ") d) THEN 1 ELSE error('the tables differ') END");
        Benchmark.printRow("read " + extension + ", " + shape, ourRead, theirRead);
        Benchmark.printRow("write " + extension + ", " + shape, ourWrite, theirWrite);
        Files.delete(ours);
        Files.delete(theirs);
    }

    private static void delete(Path path) {
        try {
            if (Files.exists(path)) {
                Benchmark.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
