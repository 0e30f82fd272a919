package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.disk.Folders;
import furrow.engine.disk.Outlier;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs {@code rehearsal.fq}, which the launcher also trains on. */
final class WarmUp {
    /** What runs once for each query or column, such as the parser, needs many small queries. */
    private static final String SMALL = """
        few[price > 50 & sym == "s1"]; copy(few[order(code, -price)]); few[, lapply(.SD, sum), .SDcols = small:wide]
        answer <- copy(few[small < 60, .(total = sum(price * small), mean(large), .N), by = sym])
        merge(few, kinds, by = "middle")[kind != "a" & day > "2020-01-01", .(total = sum(cost)), by = kind][order(-total)]""";

    private static final String BROAD = "answer <- copy(broad[V1 > 1000]); answer <- broad[, lapply(.SD, sum)]";

    /** The same holds for what runs once for each row group. */
    private static final String LAZY = "answer <- copy(fread(parquet)[small > 0])";

    private static final int SMALL_ROUNDS = 400;

    private WarmUp() {}

    static void run(Session session, Monitor monitor) {
        session.setText("n", "300000");
        session.setText("file", "");
        Path cache = session.settings().cacheFolder();
        try (InputStream script = requireNonNull(WarmUp.class.getResourceAsStream("rehearsal.fq"));
                Outlier folder = Outlier.in(cache)) {
            Folders.makePrivate(cache);
            session.setText(
                    "parquet",
                    Files.createDirectory(folder.path())
                            .resolve("rehearsal.parquet")
                            .toString());
            session.run(new String(script.readAllBytes(), UTF_8), monitor).close();
            for (int round = 0; round < SMALL_ROUNDS; round++) {
                session.run(round % 4 == 0 ? BROAD : SMALL, monitor).close();
                if (round % 4 == 1) {
                    session.run(LAZY, monitor).close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
