package furrow.app.clean;

import static furrow.app.clean.Statements.shown;

import furrow.app.steps.Edit;
import furrow.app.text.Visible;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Calculation;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import java.util.List;

/** Adds a column that a formula computes, or computes one again. */
final class FormulaForm extends Form {
    private static final int MOST_SOURCES_SHOWN = 5;

    private final Field.Text name;
    private final Field.Formula formula;

    FormulaForm(Subject subject) {
        super(subject, "Add a Formula");
        name = ask(new Field.Text("Name", subject.freeName("formula"), ""));
        formula = ask(new Field.Formula("Formula"));
    }

    @Override
    Proposal propose() {
        // A spreadsheet's formulas start with an equals sign.
        String typed = formula.get().strip().replaceFirst("^=(?!=)", "");
        if (typed.isBlank()) {
            return Proposal.asking("Type a formula on the columns. Ctrl+Space lists them, and the functions.");
        }
        String code = Calculation.formula(typed);
        String column = name.get().strip();
        if (column.isEmpty()) {
            return Proposal.asking("Type the column's name.");
        }
        boolean replaces = subject.table().position(column) >= 0;
        if (code.equals("NULL") || subject.isRepeated(column)) {
            throw FurrowException.value("this would delete or hide a column. Give a formula and a name of its own.");
        }
        Edit edit = subject.edit(
                Statements.update(subject, "", List.of(column), code),
                (replaces ? "Set " : "Add ") + shown(column) + " = " + Visible.of(code));
        List<String> sources = Lexer.tokens(code).stream()
                .filter(token -> token.kind() == Token.Kind.NAME)
                .map(Token::value)
                .filter(word -> subject.table().position(word) >= 0)
                .distinct()
                .limit(MOST_SOURCES_SHOWN)
                .toList();
        List<String> warnings = replaces ? List.of("This replaces the values of " + shown(column) + ".") : List.of();
        return trial ->
                trial.adding(edit, sources, List.of(column)).warningOf(warnings).warningOf(trial.losses());
    }
}
