package furrow.engine.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Times one import in a process of its own, so that compiling Furrow's code counts. Loading DuckDB's does not. */
final class FreshImport {
    private FreshImport() {}

    /** Takes the engine, the file, a cache folder and the threads, and prints the milliseconds and the rows. */
    static void main(String[] arguments) throws SQLException {
        Path file = Path.of(arguments[1]);
        int threads = Integer.parseInt(arguments[3]);
        if (arguments[0].equals("furrow")) {
            long start = System.nanoTime();
            try (Session session = new Session(Settings.defaults()
                            .withCacheFolder(Path.of(arguments[2]))
                            .withThreads(threads));
                    Snapshot table = session.open(file, "x", new Monitor("x"), Snapshot::close)
                            .snapshot()) {
                System.out.println(
                        (System.nanoTime() - start) / 1e6 + " " + table.table().rows());
            }
            return;
        }
        try (Connection duckdb = Contest.connect(threads);
                Statement statement = duckdb.createStatement()) {
            long start = System.nanoTime();
            statement.execute(Contest.importSql("x", file));
            double milliseconds = (System.nanoTime() - start) / 1e6;
            try (ResultSet count = statement.executeQuery("SELECT count(*) FROM x")) {
                count.next();
                System.out.println(milliseconds + " " + count.getLong(1));
            }
        }
    }

    static Contest.Timing time(String engine, Path file, long rows, int threads, int runs) throws IOException {
        double[] times = new double[runs];
        for (int run = 0; run < runs; run++) {
            Path cache = Files.createTempDirectory(file.getParent(), "cache");
            List<String> command =
                    new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
            command.addFirst(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString());
            Collections.addAll(command, "-cp", System.getProperty("java.class.path"), FreshImport.class.getName());
            Collections.addAll(command, engine, file.toString(), cache.toString(), Integer.toString(threads));
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (!output.endsWith(" " + rows)) {
                throw new IllegalStateException(engine + " did not import " + rows + " rows: " + output);
            }
            times[run] = Double.parseDouble(output.substring(output.lastIndexOf('\n') + 1, output.lastIndexOf(' ')));
            Benchmark.delete(cache);
        }
        return new Contest.Timing(times[0], Arrays.stream(times).min().orElseThrow());
    }
}
