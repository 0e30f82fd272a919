package furrow.engine.function;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Importer;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What functions need to reach files and databases. */
public interface FilesAndDatabases {
    Importer importer();

    /** Whether functions that act outside the session are left out. */
    boolean isReadOnly();

    /** Precedes each connection to a database, and refuses it in a run that the user did not ask for. */
    void connecting();

    /** These import settings, with those that hold for the whole statement. */
    ImportOptions completed(ImportOptions options);

    /** A table from the text that a file would hold. */
    Table readText(String text, ImportOptions options, Job job);

    /** Where a file is that a script reads. */
    Path locate(Path file);

    /**
     * Where a file or a store is that a script is about to write.
     *
     * @param content the table that will be all that it holds, if there is one
     */
    Path target(Path file, @Nullable Table content);

    /** Null if there is no one to ask, or the user declines. */
    @Nullable
    String askPassword(String url, String user);
}
