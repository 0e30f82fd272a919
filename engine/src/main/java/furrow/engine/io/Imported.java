package furrow.engine.io;

import furrow.engine.table.Table;
import java.util.List;
import java.util.Map;

/**
 * A file as a table.
 *
 * @param settings how the file was read, in display order
 * @param problems the first {@link #MOST_PROBLEMS} problems, by line
 */
public record Imported(Table table, Map<String, String> settings, List<Problem> problems, long problemCount) {
    public static final int MOST_PROBLEMS = 1000;
}
