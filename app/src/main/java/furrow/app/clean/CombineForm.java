package furrow.app.clean;

import static furrow.app.clean.Statements.listed;
import static furrow.app.clean.Statements.shown;
import static java.util.stream.Collectors.joining;

import furrow.app.importer.ColumnType;
import furrow.app.steps.Edit;
import java.util.List;

/** Joins the values of several columns into a new one. */
final class CombineForm extends Form {
    private final Field.Names columns;
    private final Field.Text separator;
    private final Field.Text name;

    CombineForm(Subject subject) {
        super(subject, "Combine Columns");
        columns = ask(new Field.Names("Columns", subject.table().names(), subject.selected(_ -> true)));
        separator = ask(new Field.Text("Separator", " ", "none"));
        name = ask(new Field.Text("Name", subject.freeName("combined"), ""));
    }

    @Override
    Proposal propose() {
        List<String> parts = columns.get();
        if (parts.size() < 2) {
            return Proposal.asking("Choose two or more columns, in the order in which they are to be joined.");
        }
        List<String> added = List.of(subject.newName(name.get()));
        String formula = parts.stream()
                .map(part -> subject.type(part).style() == null
                        ? Statements.column(part)
                        : TypeForm.conversion(Statements.column(part), ColumnType.TEXT, ""))
                .collect(joining(", ", "joinText(", ", sep = " + Statements.text(separator.get()) + ")"));
        Edit edit = subject.edit(
                Statements.add(subject, added, formula, parts.getLast()),
                "Combine " + listed(parts) + " into " + shown(added.getFirst()));
        return trial -> trial.adding(edit, parts, added);
    }
}
