package furrow.app.clean;

import furrow.app.clean.Outcome.Remark;
import furrow.app.steps.Edit;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.engine.table.Table;
import java.util.List;

/** Keeps one of the rows that are equal in some columns. First and last are as the tab sorts the rows. */
final class DuplicatesForm extends Form {
    private final Field.Names columns;
    private final Field.Choice<Option> keep;

    DuplicatesForm(Subject subject) {
        super(subject, "Remove Duplicates");
        List<String> all = subject.table().names();
        columns = ask(new Field.Names("Equal in", all, subject.columns().size() > 1 ? subject.columns() : all));
        keep = ask(new Field.Choice<>(
                "Keep", List.of(new Option("The first row", ""), new Option("The last row", ", fromLast = TRUE"))));
    }

    @Override
    Proposal propose() {
        List<String> keys = columns.get();
        if (keys.isEmpty()) {
            return Proposal.asking("Choose the columns in which duplicates are equal.");
        }
        boolean whole = keys.containsAll(subject.table().names());
        String order = whole ? "" : subject.view().order();
        String rows = subject.variable() + (order.isEmpty() ? "" : "[" + order + "]");
        String options =
                (whole ? "" : ", by = " + QueryText.texts(keys)) + keep.get().code();
        Edit edit = subject.edit(
                Statements.assign(subject, "unique(" + rows + options + ")"),
                (whole
                                ? "Remove duplicate rows"
                                : "Remove duplicates of " + Statements.listed(keys) + subject.inShownOrder())
                        + (keep.get().code().isEmpty() ? "" : ", keeping the last"));
        return trial -> {
            Table all = trial.run(rows);
            Table removed = trial.ask(all, "rows <- duplicated(DT" + options + "); DT[rows]");
            String count = removed.rows() == 0
                    ? "No row is a duplicate."
                    : Figures.count(removed.rows()) + " of " + Figures.count(all.rows(), "row") + " would be removed:";
            return new Outcome(edit, List.of(Remark.fact(count)), trial.sample(removed));
        };
    }
}
