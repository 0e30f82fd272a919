package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Runs {@code rehearsal.fq}, which the launcher also trains on. */
final class WarmUp {
    private WarmUp() {}

    static void run(Session session, Monitor monitor) {
        session.setText("n", "300000");
        session.setText("file", "");
        try (InputStream script = requireNonNull(WarmUp.class.getResourceAsStream("rehearsal.fq"))) {
            session.run(new String(script.readAllBytes(), UTF_8), monitor).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
