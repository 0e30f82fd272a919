package furrow.engine.bench;

import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Furrow, through its library. */
final class FurrowEngine implements Engine {
    final Session session;
    private String last = "answer";

    FurrowEngine(Path folder, int threads) {
        session = new Session(Settings.defaults()
                .withCacheFolder(folder.resolve("cache"))
                .withThreads(threads)
                .withZone(ZoneOffset.UTC));
    }

    @Override
    public double load(String table, Path file) {
        last = table;
        return Timing.millis(() -> {
            open(table, file);
            session.run(table + " <- " + whole(table, file)).close();
        });
    }

    /** Opening Parquet leaves its columns unread. */
    static String whole(String table, Path file) {
        return file.toString().endsWith(".parquet") ? "copy(" + table + ")" : table;
    }

    @Override
    public void drop(String table) {
        session.remove(table);
    }

    @Override
    public void open(String table, Path file) {
        session.open(file, table, new Monitor(table), Snapshot::close)
                .snapshot()
                .close();
    }

    @Override
    public double ask(Step step) {
        last = "answer";
        session.remove(last);
        return Timing.millis(() -> session.run(step.statements()).close());
    }

    @Override
    public double[] sums(int ordered) {
        try (Result result = session.run(check(ordered))) {
            return IntStream.range(0, result.snapshot().table().width())
                    .mapToDouble(k -> Double.parseDouble(result.snapshot().cells(k, 0, 1, ZoneOffset.UTC)[0]))
                    .toArray();
        }
    }

    double[] sumsOf(String table) {
        last = table;
        return sums(0);
    }

    /** The query that gives the {@link #sums}. */
    String check(int ordered) {
        try (Snapshot answer = session.snapshot(last).orElseThrow()) {
            Table table = answer.table();
            List<String> sums = new ArrayList<>(List.of(".N"));
            for (int k = 0; k < Math.min(table.width(), CHECKED_COLUMNS); k++) {
                String weight = k == ordered ? ".I" : numbers(table, table.width() - 1);
                sums.add("sum(" + numbers(table, k) + ", na.rm = TRUE)");
                sums.add("sum(" + numbers(table, k) + " * " + weight + ", na.rm = TRUE)");
            }
            return last + "[, .(" + String.join(", ", sums) + ")]";
        }
    }

    private static String numbers(Table table, int position) {
        return (table.column(position).type().isText()
                        ? "(nchar(#) * 16 + fcoalesce(as.numeric(substring(#, nchar(#))), 0))"
                        : "as.numeric(#)")
                .replace("#", Lexer.quoteName(table.names().get(position)));
    }

    @Override
    public void close() {
        session.close();
    }
}
