package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder and a new session, which must free all its memory when it is closed. */
abstract class InSession {
    @TempDir
    Path folder;

    Session session;

    @BeforeEach
    void open() {
        session = new Session(Sessions.settings(folder.resolve("cache")));
    }

    @AfterEach
    void leaveNoMemory() {
        session.close();
        assertThat(session.liveRegions()).isZero();
    }
}
