package furrow.engine.io;

import furrow.engine.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A file as a table.
 *
 * @param settings how the file was read, in display order
 * @param problems the first {@link #MOST_PROBLEMS} problems, by line
 * @param fingerprint a text that differs whenever the file, its content or the way of reading it does
 */
public record Imported(
        Table table,
        Map<String, String> settings,
        List<Problem> problems,
        long problemCount,
        String fingerprint,
        Evidence evidence) {
    public static final int MOST_PROBLEMS = 1000;

    /** The same import, with one more problem, which is about no line. */
    Imported with(Problem problem) {
        List<Problem> all = Stream.concat(Stream.of(problem), problems.stream())
                .limit(MOST_PROBLEMS)
                .toList();
        return new Imported(table, settings, all, problemCount + 1, fingerprint, evidence);
    }

    /** The same import, without those of its listed problems that fail a test. */
    Imported keeping(Predicate<Problem> wanted) {
        List<Problem> kept = problems.stream().filter(wanted).toList();
        return new Imported(table, settings, kept, problemCount - problems.size() + kept.size(), fingerprint, evidence);
    }

    /** The same import, with its table changed in a way that leaves the rest true. */
    public Imported with(Table changed) {
        return new Imported(changed, settings, problems, problemCount, fingerprint, evidence);
    }
}
