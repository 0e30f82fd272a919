package furrow.engine;

import furrow.engine.io.Parts;
import furrow.engine.io.Problem;
import furrow.engine.io.json.JsonSource;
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
    public static final String SHEETS = Parts.SHEETS;

    /** The setting that lists the paths at which a JSON document could have its rows, a line each. */
    public static final String PATHS = JsonSource.PATHS;

    /** The other sheets or files that the same file holds. */
    public Parts parts() {
        return new Parts(settings);
    }

    /** The same, without the problem that there are other sheets, for a caller that offers the {@link #parts}. */
    public Opened offeringParts() {
        List<Problem> others =
                problems.stream().filter(problem -> !parts().covers(problem)).toList();
        return new Opened(snapshot, settings, others, problemCount - (problems.size() - others.size()));
    }
}
