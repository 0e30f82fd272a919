package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.disk.Folders;
import furrow.engine.disk.Outlier;
import furrow.engine.syntax.Language;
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

    private static final String SQL = """
        SELECT sym, sum(price * small) AS total, count(*) FROM few WHERE small < 60 AND memo IS NOT NULL GROUP BY sym ORDER BY total DESC;
        WITH dear AS (SELECT * FROM few WHERE price BETWEEN 50 AND 90 AND code LIKE '%1%' AND day > DATE '2020-01-01')
        SELECT kind, CASE WHEN avg(price) > 1 THEN round(max(price), 1) END FROM dear d JOIN kinds k ON d.middle = k.middle GROUP BY ALL LIMIT 5""";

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
            // First of all, since the rest may be cancelled: loading the classes of SQL takes longer than most queries.
            sql(session, "SELECT a, count(*) FROM (VALUES (1)) t(a) WHERE a > 0 GROUP BY a ORDER BY 2", monitor);
            session.run(new String(script.readAllBytes(), UTF_8), monitor).close();
            for (int round = 0; round < SMALL_ROUNDS; round++) {
                session.run(round % 4 == 0 ? BROAD : SMALL, monitor).close();
                if (round % 4 == 1) {
                    session.run(LAZY, monitor).close();
                    sql(session, SQL, monitor);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void sql(Session session, String script, Monitor monitor) {
        session.run(Language.SQL, script, monitor, new Session.Listener() {}).close();
    }
}
