package furrow.engine.function;

import furrow.engine.io.Importer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What functions need to reach files and databases. */
public interface Outside {
    Importer importer();

    /** Whether functions that act outside the session are left out. */
    boolean isReadOnly();

    /** Where a file that a script names is. */
    Path locate(Path file);

    /** Null if there is no one to ask, or the user declines. */
    @Nullable
    String askPassword(String url, String user);
}
