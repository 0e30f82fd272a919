package furrow.engine;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problem;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A session in a folder of its own, and JSON that is written with single quotes. */
abstract class JsonFixture {
    @TempDir
    Path folder;

    Session session;

    @BeforeEach
    void start() {
        session = new Session(Sessions.settings(folder.resolve("cache")));
        session.setFolder(folder);
    }

    @AfterEach
    void stop() {
        session.close();
    }

    Path write(String name, String json) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens a file as DT, and gives its problems. */
    List<Problem> open(Path file) {
        Opened opened = session.open(file, ImportOptions.DETECT, "DT", new Monitor(""), Snapshot::close);
        opened.snapshot().close();
        return opened.problems();
    }

    /** The value of a script as CSV, with a bar between the lines and single quotes within cells. */
    String answer(String script) {
        return Sessions.csv(session, script)
                .replace("\"\"", "'")
                .replace("\"", "")
                .replace("\n", " | ");
    }
}
