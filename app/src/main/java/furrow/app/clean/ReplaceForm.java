package furrow.app.clean;

import static furrow.app.clean.Statements.column;
import static furrow.app.clean.Statements.listed;
import static furrow.app.clean.Statements.quoted;
import static furrow.app.clean.Statements.text;

import furrow.app.importer.ColumnType;
import furrow.app.steps.Edit;
import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces parts of texts, or whole values of any type, in the selected columns of one type. */
final class ReplaceForm extends Form {
    private static final Option PART = new Option("Any part of a text", "part");
    private static final Option PATTERN = new Option("A regular expression, with groups as \\1", "regex");
    private static final Option WHOLE = new Option("The whole cell", "whole");

    private final DataType type;
    private final List<String> columns;
    private final Field.Text sought;
    private final Field.Text replacement;
    private final Field.Choice<Option> match;
    private final Field.Flag mindsCase = new Field.Flag("Match case", true);

    ReplaceForm(Subject subject) {
        super(subject, "Replace in " + listed(alike(subject)));
        type = subject.type(subject.column());
        columns = alike(subject);
        sought = ask(new Field.Text("Find", "", "missing values"));
        replacement = ask(new Field.Text("Replace with", "", "nothing"));
        match = new Field.Choice<>("Match", type.isText() ? List.of(PART, WHOLE, PATTERN) : List.of(WHOLE));
        if (type.isText()) {
            ask(match);
            ask(mindsCase);
        }
    }

    @Override
    Proposal propose() {
        String old = sought.get();
        String fresh = replacement.get();
        if (old.isEmpty() && fresh.isEmpty()) {
            return Proposal.asking("Type what to find. To replace missing values, leave that empty.");
        }
        Option how = old.isEmpty() ? WHOLE : match.get();
        String what = (old.isEmpty() ? "missing values" : (how.equals(WHOLE) ? "the value " : "") + quoted(old))
                + " with " + (!fresh.isEmpty() ? quoted(fresh) : how.equals(WHOLE) ? "a missing value" : "nothing");
        if (old.isEmpty() || !type.isText()) {
            return trial -> {
                String from = exact(trial, old);
                String to = QueryText.literal(type, exact(trial, fresh));
                return replace(
                        trial, operand -> "replace(" + operand + ", " + isValue(operand, from) + ", " + to + ")", what);
            };
        }
        String rest = ", " + text(old) + ", " + (fresh.isEmpty() && how.equals(WHOLE) ? "NA" : text(fresh))
                + (how.equals(PART) ? "" : ", match = " + text(how.code()))
                + (mindsCase.get() ? ")" : ", ignore.case = TRUE)");
        return trial -> replace(trial, operand -> "replaceText(" + operand + rest, what);
    }

    private Outcome replace(Trial trial, UnaryOperator<String> formula, String what) {
        Edit edit = subject.edit(
                Statements.updateEach(subject, "", columns, name -> formula.apply(column(name))),
                "Replace " + what + " in " + listed(columns));
        return trial.editing(edit, columns);
    }

    private String isValue(String operand, @Nullable String exact) {
        return exact != null
                ? QueryText.equalTo(operand, type, exact)
                : "is.na(" + operand + ")" + (type.isText() ? " | !nzchar(" + operand + ")" : "");
    }

    /** What was typed as the exact text of a value, or null for a missing one. */
    private @Nullable String exact(Trial trial, String typed) {
        if (type.isText() ? typed.isEmpty() : typed.isBlank() || typed.strip().equals("NA")) {
            return null;
        }
        if (type.isText()) {
            return typed;
        }
        ColumnType asked = switch (type.kind()) {
            case LOGICAL -> ColumnType.LOGICAL;
            case DATE -> ColumnType.DATE;
            case TIME -> ColumnType.TIME;
            case CLOCK, INSTANT -> ColumnType.TIMESTAMP;
            default -> null;
        };
        String value = asked == null
                ? typed.strip().matches("-?(\\d+(\\.\\d+)?([eE][-+]?\\d+)?|Inf)") ? typed.strip() : null
                : trial.texts(trial.run(TypeForm.conversion(text(typed), asked, "")), 0, 1)
                        .getFirst();
        if (value == null) {
            throw FurrowException.value(quoted(typed) + " is not a value of type " + type
                    + ". Write it as the table shows its values, or change the type to text first.");
        }
        return value;
    }

    private static List<String> alike(Subject subject) {
        return subject.selected(subject.type(subject.column())::equals);
    }
}
