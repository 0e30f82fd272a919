package furrow.app.clean;

import static furrow.app.clean.Statements.shown;

import furrow.app.clean.Outcome.Remark;
import furrow.app.grid.CellRange;
import furrow.app.steps.Edit;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Deletes the selected rows: by where they stand, or by a rule that also holds for another version of the file. */
final class DeleteRowsForm extends Form {
    /** More rows than this would make a statement that nobody can read. */
    private static final int MOST_LISTED = 10_000;

    private final CellRange range;
    private final Option selected;
    private final Option byValue;
    private final Option byFilter = new Option("Every row that passes the filter", "");
    private final Field.Choice<Option> which;

    DeleteRowsForm(Subject subject) {
        super(subject, "Delete Rows");
        range = subject.selection();
        selected = new Option(
                range.rows() == 1 ? "The selected row" : "The " + Figures.count(range.rows(), "selected row"), "");
        byValue = new Option(
                "Every row with the selected " + (range.rows() == 1 ? "value" : "values") + " of "
                        + shown(subject.column()),
                "");
        boolean filtered = !subject.view().filters().isEmpty();
        which = ask(new Field.Choice<>(
                "Delete", filtered ? List.of(selected, byValue, byFilter) : List.of(selected, byValue)));
        which.set(filtered && range.rows() == subject.shownRows() ? byFilter : selected);
    }

    @Override
    boolean needsAllRows() {
        return true;
    }

    @Override
    boolean emptiesTheView() {
        return which.get().equals(byFilter);
    }

    @Override
    Proposal propose() {
        if (which.get().equals(byFilter)) {
            String condition = subject.view().condition();
            return trial -> where(trial, "fcoalesce(" + condition + ", FALSE)", condition);
        }
        boolean byValues = which.get().equals(byValue);
        Snapshot view = subject.sheet().get();
        return trial -> {
            try (view) {
                return byValues ? withValues(trial, view.table()) : atPositions(trial, view.table());
            }
        };
    }

    private Outcome withValues(Trial trial, Table view) {
        String column = subject.column();
        Table cells = Trial.select(selectedOf(view), List.of(column));
        List<@Nullable String> values = listable(trial, trial.ask(cells, "unique(DT)"), "different values");
        DataType type = subject.type(column);
        // Without its "Total", a column of text may be one of numbers in the next file.
        String operand = type.isText() ? "as.character(" + Statements.column(column) + ")" : Statements.column(column);
        return where(
                trial,
                "(" + QueryText.among(operand, type, values) + ")",
                shown(column) + " is "
                        + Statements.listed(
                                values.stream()
                                        .map(value -> Objects.requireNonNullElse(value, "missing"))
                                        .toList(),
                                "or"));
    }

    /** The test is never missing, and can follow {@code !}. */
    private Outcome where(Trial trial, String test, String words) {
        Table deleted = trial.run(subject.variable() + "[" + test + "]");
        return new Outcome(
                keeping("!" + test, "Delete the rows where " + words), List.of(count(deleted)), trial.sample(deleted));
    }

    private Outcome atPositions(Trial trial, Table view) {
        List<String> runs = subject.shown().equals(subject.variable())
                ? List.of(run(range.firstRow() + 1, range.endRow()))
                : runsOf(listable(
                        trial,
                        trial.ask(selectedOf(trial.rowsOf(view, subject.view())), "sort(DT$row + 1L)"),
                        "rows of a sorted or filtered table"));
        String rows = runs.size() == 1 && !runs.getFirst().contains(":")
                ? runs.getFirst()
                : "c(" + String.join(", ", runs) + ")";
        String words = (range.rows() == 1 ? "Delete row " : "Delete rows ")
                + Statements.listed(
                        runs.stream().map(run -> run.replace(":", " to ")).toList());
        Table deleted = trial.run(subject.variable() + "[" + rows + "]");
        Remark caveat =
                Remark.fact("On another version of the file, this step is skipped unless the same rows stand there.");
        return new Outcome(
                keeping("-" + rows, words).atRows(rows), List.of(caveat, count(deleted)), trial.sample(deleted));
    }

    private Table selectedOf(Table view) {
        return view.slice(range.firstRow(), range.rows());
    }

    private Edit keeping(String rows, String words) {
        return subject.edit(Statements.assign(subject, subject.variable() + "[" + rows + "]"), words);
    }

    private Remark count(Table deleted) {
        return Remark.fact(Figures.count(deleted.rows()) + " of "
                + Figures.count(subject.table().rows(), "row") + " would be deleted:");
    }

    private static List<@Nullable String> listable(Trial trial, Table values, String what) {
        if (values.rows() > MOST_LISTED) {
            throw FurrowException.limit("a step can name at most " + Figures.count(MOST_LISTED) + " " + what
                    + ". Filter the rows that are to go, and delete every row that passes the filter.");
        }
        return trial.texts(values, 0, MOST_LISTED);
    }

    /** Rising numbers, with neighbours as ranges. */
    private static List<String> runsOf(List<@Nullable String> numbers) {
        long[] rows = numbers.stream()
                .mapToLong(number -> Long.parseLong(Objects.requireNonNull(number)))
                .toArray();
        List<String> runs = new ArrayList<>();
        for (int first = 0, next = 1; next <= rows.length; next++) {
            if (next == rows.length || rows[next] != rows[next - 1] + 1) {
                runs.add(run(rows[first], rows[next - 1]));
                first = next;
            }
        }
        return runs;
    }

    private static String run(long first, long last) {
        return first == last ? Long.toString(first) : first + ":" + last;
    }
}
