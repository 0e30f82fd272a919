package furrow.engine.exec;

import furrow.engine.function.FilesAndDatabases;
import furrow.engine.io.ImportOptions;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** What a script needs from the session that runs it. */
public interface ScriptSession extends FilesAndDatabases {
    ZoneId zone();

    Random random();

    /** The present, which stands still while a statement runs, and is the same when that is repeated. */
    Instant now();

    /** The table that bare conditions filter, and that {@code DT} stands for. */
    String currentTable();

    /** The variables that were given on the command line, each with its text unless it is a table. */
    Map<String, Optional<String>> given();

    /** Whether the script is one statement of another, which has run before. */
    boolean isRepeating();

    /** Whether a remote table is shown by its first rows. */
    boolean showsPreviews();

    Table read(Path file, ImportOptions options, Job job);

    /** Shows a table, which is alive only during the call. */
    void print(Table table);
}
