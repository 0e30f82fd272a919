package furrow.app.text;

import furrow.engine.io.Problem;
import java.util.ArrayList;
import java.util.List;

/** Says what was wrong with some rows of an imported file. */
public final class ProblemText {
    private static final int LONGEST_EXCERPT = 120;

    private ProblemText() {}

    /** One line for each problem that was kept, and one for the rest. */
    public static List<String> lines(List<Problem> problems, long total) {
        List<String> lines = new ArrayList<>();
        for (Problem problem : problems) {
            String column = problem.column().isEmpty() ? "" : ", column " + problem.column();
            String excerpt = problem.text().isEmpty() ? "" : ": " + Visible.cut(problem.text(), LONGEST_EXCERPT);
            lines.add(Visible.of(problem.file() + (problem.line() == 0 ? "" : ", line " + problem.line()) + column
                    + ": " + problem.reason() + excerpt));
        }
        if (total > problems.size()) {
            lines.add("and " + Figures.count(total - problems.size(), "more problem"));
        }
        return lines;
    }
}
