package furrow.engine.io;

import furrow.engine.cache.Binary;
import furrow.engine.cache.CachedTable;
import furrow.engine.cache.Stage;
import furrow.engine.cache.TableFile;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes and opens {@code .ftab} files. Their notes are the names of the key's columns. */
final class SavedTable {
    private SavedTable() {}

    static void write(Table table, FileChannel file, Job job) throws IOException {
        try (Stage stage = new Stage(job, table.rows() * table.width(), ImportSizes.DEFAULT.dictionaryBytes())) {
            TypedImport typed = new TypedImport(job, stage, ImportOptions.DETECT, _ -> {});
            TableChunks chunks = TableChunks.of(table, typed.fields());
            ByteArrayOutputStream notes = new ByteArrayOutputStream();
            for (String name : table.key()) {
                Binary.writeText(new DataOutputStream(notes), name);
            }
            TableFile.write(
                    file,
                    table.names(),
                    typed.read(chunks, Map.of(), new Problems("")).columns(),
                    notes.toByteArray(),
                    job);
        }
    }

    static Imported imported(CachedTable stored, String fingerprint) {
        List<String> key = new ArrayList<>();
        for (ByteBuffer notes = ByteBuffer.wrap(stored.notes()); notes.hasRemaining(); ) {
            key.add(Binary.readText(notes));
        }
        return new Imported(
                stored.table().keyedBy(key),
                Map.of("format", "Furrow table"),
                List.of(),
                0,
                fingerprint,
                Evidence.NONE);
    }
}
