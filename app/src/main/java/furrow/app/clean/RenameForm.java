package furrow.app.clean;

import static furrow.app.clean.Statements.shown;
import static furrow.app.clean.Statements.text;

import furrow.app.steps.Edit;
import furrow.app.text.TextRows;
import java.util.List;

/** Gives a column another name. */
final class RenameForm extends Form {
    private final String old;
    private final Field.Text name;

    RenameForm(Subject subject) {
        super(subject, "Rename " + shown(subject.table().names().get(subject.focus())));
        old = subject.table().names().get(subject.focus());
        name = ask(new Field.Text("Name", old, ""));
    }

    @Override
    Proposal propose() {
        if (name.get().strip().equals(old) || name.get().isBlank()) {
            return Proposal.asking("Type the new name.");
        }
        String chosen = subject.newName(name.get());
        String which = subject.isRepeated(old) ? Integer.toString(subject.focus() + 1) : text(old);
        Edit edit = subject.edit(
                "setnames(" + subject.variable() + ", " + which + ", " + text(chosen) + ")",
                "Rename " + shown(old) + " to " + shown(chosen));
        return _ -> new Outcome(edit, List.of(), TextRows.NONE);
    }

    @Override
    boolean showsRows() {
        return false;
    }
}
