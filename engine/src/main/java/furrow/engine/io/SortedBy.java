package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** Another program may have kept the note but moved the rows, and a search would then miss some. */
    static Imported checked(Imported imported, Job job) {
        String note = imported.settings().get(NOTE);
        if (note == null || !note.matches("([^%]|%\\p{XDigit}{2})++")) {
            return imported;
        }
        Table table = imported.table();
        List<String> key = Stream.of(note.split(",", 0))
                .map(name -> URLDecoder.decode(name, UTF_8))
                .toList();
        boolean holds = !key.isEmpty()
                && key.stream().allMatch(name -> table.position(name) >= 0)
                && Sort.isSorted(
                        job,
                        key.stream()
                                .map(name -> table.column(table.position(name)))
                                .toList());
        return holds ? imported.with(table.keyedBy(key)) : imported;
    }
}
