package furrow.engine.bench;

import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.profile.Span;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Locale;

/** Times queries as people first write them against the same queries tuned by hand. */
final class NaiveQueries {
    private static final String DATA = """
            trades <- data.table(ts = as.POSIXct("2024-03-04", tz = "UTC") + sample(20 * 86400, rows, TRUE))
            trades[, date := as.IDate(ts)]
            day <- "2024-03-13"
            close <- convertDateTime(paste0(day, "T16:00:00 NY"))
            trades[, closes := convertDateTime(paste0(date, "T16:00:00 NY"))]
            minuteBin <- function(t, n) lowerBin(t, n * MINUTE)
            """;

    private NaiveQueries() {}

    static void run(Path folder, long rows, int threads, int runs) {
        System.out.printf(
                Locale.ROOT,
                "%n| naive query, %,d rows | naive ms | by hand ms | naive / by hand | profile |%n| --- | --: | --: | --: | --- |%n",
                rows);
        try (Session session = new Session(
                Settings.defaults().withCacheFolder(folder).withThreads(threads).withZone(ZoneOffset.UTC))) {
            session.setText("rows", Long.toString(rows));
            session.run(DATA).close();
            compare(
                    session,
                    runs,
                    "conversion of a variable",
                    "trades[ts < convertDateTime(paste0(day, \"T16:00:00 NY\"))]",
                    "trades[ts < close]");
            compare(
                    session,
                    runs,
                    "conversion of the date column",
                    "trades[ts < convertDateTime(paste0(date, \"T16:00:00 NY\"))]",
                    "trades[ts < closes]");
            compare(
                    session,
                    runs,
                    "function around lowerBin",
                    "trades[, .(bar = minuteBin(ts, 5))]",
                    "trades[, .(bar = lowerBin(ts, 5 * MINUTE))]");
        }
    }

    private static void compare(Session session, int runs, String title, String naive, String byHand) {
        double naiveBest = Double.MAX_VALUE;
        double handBest = Double.MAX_VALUE;
        // In turns, so that a noisy moment hits both.
        for (int run = 0; run < 4 * runs; run++) {
            naiveBest =
                    Math.min(naiveBest, Timing.millis(() -> session.run(naive).close()));
            handBest =
                    Math.min(handBest, Timing.millis(() -> session.run(byHand).close()));
        }
        Monitor monitor = new Monitor(title);
        session.run(
                        "a <- " + naive + "; b <- " + byHand
                                + "; stopifnot(nrow(a) == nrow(b), a[[1]] == b[[1]]); a <- b <- NULL",
                        monitor)
                .close();
        String note = monitor.profile()
                .descendants()
                .filter(span -> span.name().equals("convertDateTime"))
                .map(Span::note)
                .findFirst()
                .orElse("");
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.2f | %s |%n",
                title,
                naiveBest,
                handBest,
                naiveBest / handBest,
                note);
    }
}
