package furrow.engine.exec;

import furrow.engine.io.ImportOptions;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Random;

/** What a script needs from the session that runs it. */
public interface Host {
    ZoneId zone();

    Random random();

    /** The table that bare conditions filter, and that {@code DT} stands for. */
    String currentTable();

    /** Whether functions that act outside the session are left out. */
    boolean isReadOnly();

    Table read(Path file, ImportOptions options, Job job);

    /** Shows a table, which is alive only during the call. */
    void print(Table table);
}
