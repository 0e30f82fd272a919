package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.parquet.ParquetSource;
import furrow.engine.sort.Sort;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's key as a note in a Parquet file. */
public final class SortedBy {
    /** The name of the note, and of the setting that shows it. */
    public static final String NOTE = "furrow.key";

    private SortedBy() {}

    public static String noteOf(List<String> key) {
        return key.stream().map(name -> URLEncoder.encode(name, UTF_8)).collect(Collectors.joining(","));
    }

    /** The key that a file says it has. */
    static List<String> claimOf(Imported imported) {
        String note = imported.settings().get(NOTE);
        return note == null || !note.matches("([^%]|%\\p{XDigit}{2})++")
                ? imported.table().key()
                : Stream.of(note.split(",", 0))
                        .map(name -> URLDecoder.decode(name, UTF_8))
                        .toList();
    }

    static Imported checked(Imported imported, Job job) {
        if (!imported.settings().containsKey(NOTE)) {
            return imported;
        }
        Table table = imported.table();
        List<String> key = claimOf(imported);
        // Checking reads the key's columns, which a file that Furrow wrote is spared.
        boolean own = imported.settings().containsKey(ParquetSource.WRITTEN_BY)
                && table.names().containsAll(key);
        return imported.with(own ? table.keyedBy(key) : checked(table, key, job));
    }

    /** Another program may have kept the note but moved the rows, and a search would then miss some. */
    static Table checked(Table table, List<String> key, Job job) {
        boolean holds = !key.isEmpty()
                && key.stream().allMatch(name -> table.position(name) >= 0)
                && Sort.isSorted(
                        job,
                        key.stream()
                                .map(name -> table.column(table.position(name)))
                                .toList());
        return holds ? table.keyedBy(key) : table;
    }
}
