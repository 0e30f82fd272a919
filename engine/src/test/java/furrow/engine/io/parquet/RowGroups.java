package furrow.engine.io.parquet;

import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes Parquet files with row groups of a chosen length. */
public final class RowGroups {
    private RowGroups() {}

    /** Writes the value of a script, in place if the file exists. */
    public static void write(Session session, String script, int groupRows, Path file) {
        try (Result result = session.run(script)) {
            Table table = result.snapshot().table();
            session.compute(new Monitor("write"), job -> {
                try (OutputStream out = Files.newOutputStream(file)) {
                    ParquetSchema schema = ParquetSchema.of(table, job).keyedBy(table.key());
                    ParquetOutput.write(schema.stored(table), schema, groupRows, out, job);
                    return file;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }
}
