package furrow.engine;

import furrow.engine.io.Problem;
import furrow.engine.io.xlsx.XlsxSource;
import java.util.List;
import java.util.Map;

/**
 * An imported file.
 *
 * @param settings what was detected, such as the separator, in the order for display
 * @param problems the first irregularities found
 * @param problemCount how many there were in all
 */
public record Opened(Snapshot snapshot, Map<String, String> settings, List<Problem> problems, long problemCount) {
    /** The setting that lists a workbook's sheets, a line each. */
    public static final String SHEETS = XlsxSource.SHEETS;
}
