package furrow.engine.database;

import furrow.engine.cache.Cache;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import furrow.engine.profile.Span;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a query for batches of keys on several connections. The result is in the order of the batches. */
public final class KeyedFetch {
    public static final int MOST_CONNECTIONS = 64;
    private static final int MOST_KEYS = 2_000_000;
    private static final int ATTEMPTS = 4;
    private static final long FIRST_PAUSE_MILLIS = 100;

    private final Database database;
    private final Job job;
    private final Monitor helpers;
    private final KeyBatches batches;
    private final List<CompletableFuture<Spool.Part>> results;
    private final AtomicInteger taken = new AtomicInteger();
    private final Span span;

    /** Takes keys of which none repeats. */
    public KeyedFetch(Database database, String sql, Column keys, long batchSize, ZoneId zone, Job job) {
        if (keys.rows() > MOST_KEYS) {
            throw FurrowException.limit("at most 2,000,000 different keys can be fetched in one call");
        }
        this.database = database;
        this.job = job;
        helpers = job.monitor().part();
        batches = new KeyBatches(database, sql, keys, batchSize, zone, job);
        results = Stream.generate(CompletableFuture<Spool.Part>::new)
                .limit(batches.size())
                .toList();
        span = job.span().child("remote query");
        span.note(sql);
    }

    /** Gives one table of all rows, or if there is a function for each batch's rows, a table from it for each. */
    public List<Table> run(int connections, @Nullable UnaryOperator<Table> each, Cache cache) {
        try (Spool spool = new Spool(cache, Math.clamp(batches.size(), 1, connections));
                ExecutorService pool = Executors.newThreadPerTaskExecutor(
                        Thread.ofPlatform().name("furrow-fetch-", 1).daemon().factory())) {
            try {
                IntStream.range(0, Math.min(connections, batches.size())).forEach(_ -> pool.execute(() -> work(spool)));
                return collect(spool, each, cache);
            } finally {
                helpers.cancel();
            }
        } catch (IOException e) {
            throw FileErrors.failed("keep the rows of " + database.url() + " in " + cache.folder(), e);
        }
    }

    private List<Table> collect(Spool spool, @Nullable UnaryOperator<Table> each, Cache cache) throws IOException {
        List<Spool.Part> parts = new ArrayList<>();
        List<Table> tables = new ArrayList<>();
        for (CompletableFuture<Spool.Part> result : results) {
            try {
                parts.add(job.monitor().await(result));
            } catch (CompletionException e) {
                throw e.getCause() instanceof FurrowException known ? known : e;
            }
            if (each != null) {
                Table rows = spool.table(List.of(parts.getLast()), cache, job);
                tables.add(each.apply(rows));
            }
            job.monitor().progress((double) parts.size() / results.size());
        }
        return each != null ? tables : List.of(spool.table(parts, cache, job));
    }

    private void work(Spool spool) {
        try (Line line = new Line(database, helpers)) {
            for (int batch; (batch = taken.getAndIncrement()) < batches.size(); ) {
                long start = System.nanoTime();
                Spool.Part part = fetch(batch, line, spool);
                span.addCalls(1, System.nanoTime() - start);
                span.addRows(batches.keys(batch).size(), part.rows());
                results.get(batch).complete(part);
            }
        } catch (RuntimeException | Error e) {
            results.forEach(result -> result.completeExceptionally(e));
        }
    }

    private Spool.Part fetch(int batch, Line line, Spool spool) {
        List<Object> keys = batches.keys(batch);
        for (int attempt = 1; ; attempt++) {
            try {
                return batches.query(
                        batch,
                        line,
                        rows -> spool.add(
                                rows, ColumnKind.of(rows.getMetaData(), List.of(), database.product()), helpers));
            } catch (SQLException e) {
                if (attempt == ATTEMPTS || !isPassing(e)) {
                    String range = keys.isEmpty() ? "" : " (keys " + keys.getFirst() + " to " + keys.getLast() + ")";
                    throw database.failure(
                            "batch " + (batch + 1) + " of " + batches.size() + range + " failed"
                                    + (attempt > 1 ? " " + attempt + " times" : ""),
                            e,
                            "");
                }
                helpers.await(new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, FIRST_PAUSE_MILLIS << (2 * (attempt - 1)), TimeUnit.MILLISECONDS));
            }
        }
    }

    /** A lost connection, a restart, a deadlock or too many clients. */
    private static boolean isPassing(SQLException failure) {
        return failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || String.valueOf(failure.getSQLState()).matches("08...|40...|57P0[123]|53300");
    }
}
