package furrow.engine.bench;

import furrow.engine.Postgres;
import furrow.engine.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Measures partitioned stores and fetches from a PostgreSQL that it starts. */
final class Sources {
    private static final int DAYS_TIMED = 10;

    private Sources() {}

    /** It runs in a Java with a 512 MB heap. */
    static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (FurrowEngine furrow = new FurrowEngine(folder, Integer.parseInt(arguments[1]));
                Postgres server = new Postgres()) {
            Session session = furrow.session;
            timeStores(session, folder);
            server.connect(session);
            server.execute(
                    "CREATE TABLE loans AS SELECT ('L' || n)::char(12) AS code, n FROM generate_series(1, 50000) n; CREATE INDEX ON loans (code)");
            session.run("keys <- dbGetQuery(db, 'SELECT code FROM loans')$code").close();
            String slow =
                    "stopifnot(nrow(dbFetchByKeys(db, 'SELECT * FROM loans WHERE code IN (?) AND (SELECT true FROM pg_sleep(0.2))', keys, 417, %d)) == 50000)";
            double alone = millis(session, slow.formatted(1));
            double together = millis(session, slow.formatted(12));
            System.out.printf(
                    Locale.ROOT,
                    "50,000 keys in 120 batches of 0.2 s: %.1f s on one connection, %.1f s on 12, %.1fx%n",
                    alone / 1000,
                    together / 1000,
                    alone / together);
            double many = millis(
                    session,
                    "a <- dbGetQuery(db, \"SELECT n, 'row ' || n AS text, n / 8.0::float8 AS x FROM (SELECT generate_series(1, 20000000) n) t\")");
            session.run("stopifnot(a[, .N == 2e7 & sum(n) == 200000010000000 & last(text) == 'row 20000000'])")
                    .close();
            System.out.printf(
                    Locale.ROOT,
                    "20,000,000 rows fetched in %.0f s, with a heap of %d MB%n",
                    many / 1000,
                    Runtime.getRuntime().maxMemory() >> 20);
        }
    }

    private static void timeStores(Session session, Path folder) {
        session.run(
                        "first <- as.Date('2020-01-01'); rows <- copy(data.table(sym = sample(letters, 1e5, TRUE), size = sample(900, 1e5, TRUE), price = runif(1e5)))")
                .close();
        for (int days : new int[] {10, 1000}) {
            session.setQuoted("store" + days, folder.resolve("store" + days).toString());
            session.run(
                            "for (k in 1:%d) replacePartition(if (k <= %d) rows else head(rows), store%1$d, date = first + k)"
                                    .formatted(days, DAYS_TIMED))
                    .close();
        }
        Map<String, Double> best = new TreeMap<>();
        for (int round = 0; round < 20; round++) {
            for (int days : new int[] {10, 1000}) {
                double millis = millis(
                        session,
                        "for (k in 1:%d) fread(store%d)[date == first + k, .(sum(size), mean(price)), by = sym]"
                                .formatted(DAYS_TIMED, days));
                best.merge(days + " partitions", millis / DAYS_TIMED, Math::min);
            }
        }
        best.forEach((name, millis) ->
                System.out.println("One day of 100,000 rows, " + name + ": " + Scores.figure(millis) + " ms"));
    }

    private static double millis(Session session, String script) {
        return Timing.millis(() -> session.run(script).close());
    }
}
