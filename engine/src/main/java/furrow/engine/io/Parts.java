package furrow.engine.io;

import furrow.engine.api.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The tables that an imported file offers beside the one that was read: a workbook's sheets and an archive's files.
 *
 * @param settings what the import has reported
 */
@Api
public record Parts(Map<String, String> settings) {
    /** The setting that names the sheet that was read. */
    public static final String SHEET = "sheet";

    /** The setting that lists the sheets that have cells, a line each. */
    public static final String SHEETS = "sheets";

    /** The setting that lists those of them that a spreadsheet program does not show. */
    public static final String HIDDEN_SHEETS = "hidden sheets";

    /** How the problem ends which says that there are other sheets. */
    public static final String ONLY_ONE_READ = " was read; sheet = chooses another";

    static final String FILE = "file in archive";
    static final String FILES = "files in archive";

    /** One table. Its choice is the value of {@code sheet} that reads it. */
    @Api
    public record Part(String name, List<String> choice, boolean isSheet, boolean hidden, boolean read) {}

    /** The sheets, and then the files; of each, none if there is nothing to choose. */
    public List<Part> all() {
        List<Part> all = new ArrayList<>();
        List<String> outer = lines(FILES).size() > 1 ? lines(FILE) : List.of();
        for (String sheet : several(SHEETS)) {
            List<String> choice = new ArrayList<>(outer);
            choice.add(sheet);
            all.add(new Part(
                    sheet,
                    choice,
                    true,
                    lines(HIDDEN_SHEETS).contains(sheet),
                    lines(SHEET).contains(sheet)));
        }
        several(FILES).forEach(file -> all.add(new Part(file, List.of(file), false, false, outer.contains(file))));
        return all;
    }

    /** Whether a problem says no more than {@link #all} does. */
    public boolean covers(Problem problem) {
        return settings.containsKey(SHEETS) && problem.reason().endsWith(ONLY_ONE_READ);
    }

    private List<String> several(String setting) {
        return lines(setting).size() > 1 ? lines(setting) : List.of();
    }

    private List<String> lines(String setting) {
        return settings.getOrDefault(setting, "").lines().toList();
    }
}
