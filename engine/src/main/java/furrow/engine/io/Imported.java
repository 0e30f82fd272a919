package furrow.engine.io;

import furrow.engine.table.Table;
import java.util.List;
import java.util.Map;

/**
 * A file as a table.
 *
 * @param settings how the file was read, in display order
 * @param problems the first {@link #MOST_PROBLEMS} problems, by line
 * @param fingerprint a text that differs whenever the file, its content or the way of reading it does
 */
public record Imported(
        Table table, Map<String, String> settings, List<Problem> problems, long problemCount, String fingerprint) {
    public static final int MOST_PROBLEMS = 1000;
}
