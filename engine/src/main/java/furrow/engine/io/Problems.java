package furrow.engine.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Counts the problems of one file and keeps the first ones, in whatever order they are found. */
public final class Problems {
    private static final int LONGEST_TEXT = 200;
    private static final List<String> TOTALS = List.of("total", "totals", "grand total", "sum");

    private final String file;
    private final List<Problem> kept = new ArrayList<>();
    private long count;

    public Problems(String file) {
        this.file = file;
    }

    public void add(long line, String column, String text, String reason) {
        boolean tooLong = text.length() > LONGEST_TEXT;
        String shown = tooLong ? text.substring(0, text.offsetByCodePoints(LONGEST_TEXT + 1, -1)) + "…" : text;
        keep(new Problem(file, line, column, shown, reason));
        count++;
    }

    /** Reports a first row of data that has words where the rows below have values. */
    public void addSecondHeader(long line, String text) {
        add(
                line,
                "",
                text,
                "this row looks like units or a second header and was kept, so the columns below its words are text;"
                        + " skip = " + line + " with header = FALSE leaves it out, and col.names gives the names");
    }

    /** Reports the last row if its first cell calls it a total. */
    public void addIfTotal(long line, String label) {
        if (isTotal(label)) {
            add(
                    line,
                    "",
                    label,
                    "the last row looks like a total and was kept, so sums count it too; nrows can leave it out");
        }
    }

    static boolean isTotal(String label) {
        return TOTALS.contains(label.toLowerCase(Locale.ROOT).replace(":", ""));
    }

    /** Takes over the problems of a part of the file, whose lines were counted from the given one. */
    public void addAll(Problems part, long firstLine) {
        count += part.count - part.kept.size();
        for (Problem problem : part.kept) {
            add(firstLine + problem.line(), problem.column(), problem.text(), problem.reason());
        }
    }

    /** Takes over the problems of some of the files below a folder. */
    void addFrom(Path base, List<Problem> first, long all) {
        count += all - first.size();
        for (Problem problem : first) {
            add(
                    problem.line(),
                    problem.column(),
                    problem.text(),
                    "in " + base.relativize(Path.of(problem.file())) + ": " + problem.reason());
        }
    }

    /** Takes over the problems of an import, whose lines lie so many further on. */
    void addAll(Imported part, long lines) {
        count += part.problemCount() - part.problems().size();
        for (Problem problem : part.problems()) {
            add(problem.line() == 0 ? 0 : lines + problem.line(), problem.column(), problem.text(), problem.reason());
        }
    }

    public long count() {
        return count;
    }

    /** The first problems, by line. */
    public List<Problem> first() {
        trim();
        return List.copyOf(kept);
    }

    private void keep(Problem problem) {
        kept.add(problem);
        if (kept.size() > 2 * Imported.MOST_PROBLEMS) {
            trim();
        }
    }

    private void trim() {
        if (kept.size() > 1) {
            kept.sort(Comparator.comparingLong(Problem::line)
                    .thenComparing(Problem::column)
                    .thenComparing(Problem::reason));
            kept.subList(Math.min(kept.size(), Imported.MOST_PROBLEMS), kept.size())
                    .clear();
        }
    }
}
