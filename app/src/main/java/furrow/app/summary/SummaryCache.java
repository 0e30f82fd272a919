package furrow.app.summary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps summaries between runs. All of them can be computed again, so whatever goes wrong, it only stops keeping them.
 * The first use opens the file, which takes a second: never call it on the window's thread, but for closing.
 */
final class SummaryCache implements AutoCloseable {
    /** Raise it when a summary's fields or figures change. */
    private static final int VERSION = 1;

    private final Path folder;
    private @Nullable SummaryFile file;
    private @Nullable ObjectMapper json;
    private volatile boolean opened;
    private boolean closed;

    private interface Use<T> {
        Optional<T> apply(SummaryFile file, ObjectMapper json) throws IOException;
    }

    SummaryCache(Path folder) {
        this.folder = folder;
    }

    /** The summary of this kind that was kept for a subject, or else a new one, which is then kept. */
    <T> T get(String subject, Class<T> kind, Supplier<T> compute) {
        byte[] key = key(VERSION + " " + kind.getSimpleName() + " " + subject);
        Optional<T> kept = use((file, json) -> {
            byte[] bytes = file.get(key);
            return bytes == null ? Optional.empty() : Optional.of(json.readValue(bytes, kind));
        });
        if (kept.isPresent()) {
            return kept.get();
        }
        T summary = compute.get();
        use((file, json) -> {
            file.put(key, json.writeValueAsBytes(summary));
            return Optional.empty();
        });
        return summary;
    }

    /** Whether it can be asked without a wait. */
    boolean isReady() {
        return opened;
    }

    /** Deletes what was kept. */
    synchronized void clear() {
        release(false);
        opened = closed;
        try {
            SummaryFile.delete(folder);
        } catch (IOException failure) {
            log(failure);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        opened = true;
        release(true);
    }

    private synchronized <T> Optional<T> use(Use<T> use) {
        try {
            if (!opened) {
                file = SummaryFile.open(folder);
                json = new ObjectMapper();
            }
            return file == null ? Optional.empty() : use.apply(file, requireNonNull(json));
        } catch (IOException | RuntimeException | InternalError | LinkageError | AssertionError failure) {
            log(failure);
            release(false);
            return Optional.empty();
        } finally {
            opened = true;
        }
    }

    private void release(boolean sound) {
        SummaryFile open = file;
        file = null;
        try {
            if (open != null && sound) {
                open.close();
            } else if (open != null) {
                open.abandon();
            }
        } catch (IOException | RuntimeException | InternalError failure) {
            log(failure);
        }
    }

    private static void log(Throwable failure) {
        System.getLogger("furrow").log(System.Logger.Level.DEBUG, "summaries are not kept between runs", failure);
    }

    private static byte[] key(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
