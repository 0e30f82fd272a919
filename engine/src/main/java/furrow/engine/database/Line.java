package furrow.engine.database;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.util.Objects.requireNonNull;

import furrow.engine.io.FileErrors;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One connection, opened on first use. Its work runs on another thread, so that Cancel returns even if a server hangs. */
final class Line implements AutoCloseable {

    private static final int GOODBYE_SECONDS = 2;

    private final Database database;
    private final Monitor monitor;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("furrow-database").daemon().factory());
    private @Nullable Connection connection;
    private volatile @Nullable Statement running;

    interface Work<I, T> {
        T on(I input) throws SQLException, IOException;
    }

    Line(Database database, Monitor monitor) {
        this.database = database;
        this.monitor = monitor;
    }

    <T> T query(String sql, List<?> parameters, Work<ResultSet, T> reader) throws SQLException {
        return use(open -> {
            ReadOnly.requireOneStatement(sql, open, database.product());
            // In a plain statement, a question mark is the user's own.
            try (Statement statement = parameters.isEmpty() ? open.createStatement() : open.prepareStatement(sql)) {
                running = statement;
                FetchSize.start(statement);
                monitor.checkCancelled();
                try (ResultSet rows = statement instanceof PreparedStatement prepared && !parameters.isEmpty()
                        ? bind(prepared, parameters)
                        : statement.executeQuery(sql)) {
                    return reader.on(rows);
                }
            } finally {
                running = null;
            }
        });
    }

    <T> T use(Work<Connection, T> work) throws SQLException {
        CompletableFuture<T> result = new CompletableFuture<>();
        thread.execute(() -> {
            try {
                connection = connection == null ? database.open() : connection;
                result.complete(work.on(connection));
            } catch (SQLException | IOException | RuntimeException | Error e) {
                hangUp();
                result.completeExceptionally(e);
            }
        });
        try {
            return monitor.await(result);
        } catch (CompletionException e) {
            monitor.checkCancelled();
            switch (requireNonNull(e.getCause())) {
                case SQLException sql -> throw sql;
                case IOException io -> throw FileErrors.failed("keep the rows of " + database.url(), io);
                case Error error -> throw error;
                case Throwable other -> throw (RuntimeException) other;
            }
        }
    }

    /** Also cancels on the server what is still running. */
    @Override
    public void close() {
        Statement statement = running;
        var told = statement == null
                ? CompletableFuture.runAsync(this::hangUp, thread)
                : CompletableFuture.runAsync(() -> cancel(statement), Thread::startVirtualThread)
                        .thenRunAsync(this::hangUp, thread);
        // A command that ends at once would leave the server working.
        told.whenComplete((_, _) -> thread.shutdown())
                .thenApply(_ -> true)
                .completeOnTimeout(false, GOODBYE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private ResultSet bind(PreparedStatement statement, List<?> parameters) throws SQLException {
        for (int k = 0; k < parameters.size(); k++) {
            boolean trino = database.product() == Product.TRINO;
            switch (parameters.get(k)) {
                // Without a type it is compared as the column's own, be that CHAR, a UUID or an enum.
                case String text
                when database.product() == Product.POSTGRESQL -> statement.setObject(k + 1, text, Types.OTHER);
                case ByteBuffer buffer -> {
                    byte[] bytes = new byte[buffer.limit()];
                    buffer.get(0, bytes);
                    statement.setBytes(k + 1, bytes);
                }
                // Trino's driver takes these only as text with a named type.
                case LocalTime time when trino -> statement.setObject(k + 1, ISO_LOCAL_TIME.format(time), Types.TIME);
                case OffsetDateTime moment
                when trino ->
                    statement.setObject(
                            k + 1,
                            moment.toLocalDate() + " " + ISO_LOCAL_TIME.format(moment) + " "
                                    + moment.getOffset().getId().replace("Z", "UTC"),
                            Types.TIMESTAMP_WITH_TIMEZONE);
                case Object other -> statement.setObject(k + 1, other);
            }
        }
        return statement.executeQuery();
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            // It has just ended, or the connection is lost, which ends it too.
        }
    }

    private void hangUp() {
        try (Connection open = connection) {
            connection = null;
            if (open != null) {
                open.rollback();
            }
        } catch (SQLException | UnsupportedOperationException e) {
            // A server rolls a lost connection back by itself, and some drivers have no transactions.
        }
    }
}
