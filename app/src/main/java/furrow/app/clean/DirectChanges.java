package furrow.app.clean;

import static furrow.app.clean.Statements.column;
import static furrow.app.clean.Statements.listed;

import furrow.app.grid.Flattening;
import furrow.app.steps.Edit;
import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import java.util.List;

/** The changes that need no question. */
final class DirectChanges {
    private DirectChanges() {}

    /** Something that is done to each text of the selected columns. */
    enum TextChange {
        TRIM("Trim Spaces", "Trim the spaces of %s", "trimSpaces(%s)"),
        COLLAPSE("Trim and Collapse Spaces", "Trim and collapse the spaces of %s", "trimSpaces(%s, inner = TRUE)"),
        UPPER("Change Case to UPPER", "Change %s to upper case", "toupper(%s)"),
        LOWER("Change Case to lower", "Change %s to lower case", "tolower(%s)"),
        CAPITALIZE("Change Case to Title", "Capitalize each word of %s", "capitalize(%s)");

        final String title;
        private final String words;
        private final String formula;

        TextChange(String title, String words, String formula) {
            this.title = title;
            this.words = words;
            this.formula = formula;
        }

        Edit of(Subject subject) {
            List<String> columns = subject.selected(DataType::isText);
            return subject.edit(
                    Statements.updateEach(subject, "", columns, name -> formula.replace("%s", column(name))),
                    words.replace("%s", listed(columns)));
        }
    }

    static Edit deleteColumns(Subject subject) {
        List<String> columns = subject.selected(_ -> true);
        if (columns.size() == subject.table().width()) {
            throw FurrowException.value("a table needs a column. To be rid of all of them, remove the table.");
        }
        return subject.edit(Statements.update(subject, "", columns, "NULL"), "Delete " + listed(columns));
    }

    /** Above and below are as the tab sorts the rows. */
    static Edit fill(Subject subject, boolean down) {
        List<String> columns = subject.selected(_ -> true);
        String function = down ? "fillDown(" : "fillUp(";
        return subject.edit(
                Statements.updateEach(subject, subject.view().order(), columns, name -> function + column(name) + ")"),
                "Fill " + listed(columns) + (down ? " down" : " up") + subject.inShownOrder());
    }

    static Edit expand(Subject subject) {
        List<String> columns = subject.selected(Flattening.EXPAND::suits);
        return subject.edit(
                Statements.assign(subject, "expand(" + subject.variable() + ", " + QueryText.texts(columns) + ")"),
                "Expand the fields of " + listed(columns));
    }

    static Edit unnest(Subject subject) {
        String column = subject.column();
        return subject.edit(
                Statements.assign(subject, "unnest(" + subject.variable() + ", " + Statements.text(column) + ")"),
                "Unnest " + Statements.shown(column) + " into rows");
    }

    static Edit keepShownRows(Subject subject) {
        String kept = subject.view().filters().isEmpty()
                ? "Keep the rows"
                : "Keep the rows where " + subject.view().condition();
        return subject.edit(Statements.assign(subject, subject.shown()), kept + subject.inShownOrder());
    }
}
