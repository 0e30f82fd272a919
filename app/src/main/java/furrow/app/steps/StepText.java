package furrow.app.steps;

import static java.util.Objects.requireNonNull;

import furrow.app.importer.FreadCall;
import furrow.app.journal.Lineage;
import furrow.app.journal.Step;
import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How a step reads in the list: in plain words, and as code. */
final class StepText {
    private static final int LONGEST_QUOTE = 40;
    private static final String SQL_SPACE = "(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)";
    private static final Map<String, String> CALLS = Map.of(
            "setnames", "Rename columns",
            "setcolorder", "Move columns",
            "setorder", "Sort the rows",
            "setorderv", "Sort the rows",
            "setkey", "Sort by a key",
            "setkeyv", "Sort by a key",
            "unique", "Remove duplicates",
            "rbind", "Append rows",
            "merge", "Join another table");

    private StepText() {}

    /** A variable's name, as the window shows it. */
    static String title(String variable) {
        return variable.equals(Step.RESULT) ? "Result" : Visible.of(variable);
    }

    static String quoted(Lineage step) {
        return "\"" + Visible.cut(words(step), LONGEST_QUOTE) + "\"";
    }

    static String words(Lineage value) {
        return Visible.of(
                switch (value.step()) {
                    case Step.Source source -> source.isPasted() ? "Paste cells" : "Open " + source.fileName();
                    case Step.Run run -> run.words().isEmpty() ? wordsOf(run, value) : run.words();
                    case Step.Kept _, Step.Copy _ -> "Start from kept rows";
                    case Step.Setting _ -> "Set the value";
                });
    }

    /** Of a SQL statement, the SQL. A table that has been renamed has its present name. */
    static String code(Step step) {
        return switch (step) {
            case Step.Source source -> FreadCall.of(source);
            case Step.Run run -> sqlIn(run).map(Token::value).orElseGet(() -> withPresentNames(run));
            case Step.Kept kept -> String.join("\n", kept.lines());
            case Step.Setting _, Step.Copy _ -> "";
        };
    }

    /** The statement for a step's {@link #code} as the user has edited it. */
    static String statement(Step.Run step, String code) {
        return sqlIn(step)
                .map(sql -> new StringBuilder(step.text())
                        .replace(sql.place().start(), sql.place().end(), Lexer.quoteText(code))
                        .toString())
                .orElse(code);
    }

    /** Whether it has the form {@code name <- copy(…)}. */
    static boolean isCopy(Step.Run step) {
        List<Token> tokens = Lexer.tokens(step.text());
        return isCall(tokens, 2, "copy") && tokens.get(tokens.size() - 2).is(")");
    }

    static boolean isView(Step step) {
        return creates(step, "view");
    }

    static boolean createsTable(Step step) {
        return creates(step, "table");
    }

    private static boolean creates(Step step, String thing) {
        return step instanceof Step.Run run
                && sqlIn(run)
                        .filter(sql -> sql.value()
                                .matches("(?is)" + SQL_SPACE + "*+create" + SQL_SPACE + "++((or|replace|temp|temporary)"
                                        + SQL_SPACE + "++)*+" + thing + "\\b.*"))
                        .isPresent();
    }

    private static String wordsOf(Step.Run run, Lineage value) {
        if (value.previous().isEmpty()) {
            List<String> sources = Stream.concat(
                            run.inputs().keySet().stream().map(file -> String.valueOf(file.getFileName())),
                            run.uses().stream().map(StepText::title))
                    .toList();
            return sources.isEmpty() ? "Make the table" : "Make from " + String.join(", ", sources);
        }
        List<Token> tokens = Lexer.tokens(run.text());
        for (int at = 0; at + 1 < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (tokens.get(at + 1).is(":=") && token.kind() == Token.Kind.NAME) {
                return (tokens.get(at + 2).is("NULL") ? "Delete " : "Set ") + token.value();
            }
            if (CALLS.containsKey(token.value()) && isCall(tokens, at, token.value()) && at <= 2) {
                return requireNonNull(CALLS.get(token.value()));
            }
        }
        return sqlIn(run).isPresent() ? "Change by SQL" : "Change by a query";
    }

    /** The text in a statement that is just {@code sql("…")}, or assigns that. */
    private static Optional<Token> sqlIn(Step.Run step) {
        List<Token> tokens = Lexer.tokens(step.text());
        int call = tokens.size() - 5;
        return (call == 0 || call == 2) && isCall(tokens, call, "sql")
                ? Optional.of(tokens.get(call + 2)).filter(text -> text.kind() == Token.Kind.STRING)
                : Optional.empty();
    }

    private static boolean isCall(List<Token> tokens, int at, String function) {
        return at + 1 < tokens.size()
                && tokens.get(at).kind() == Token.Kind.NAME
                && tokens.get(at).value().equals(function)
                && tokens.get(at + 1).is("(");
    }

    /** A guess, which is only shown: between brackets, a name may as well be a column's. */
    private static String withPresentNames(Step.Run run) {
        Map<String, String> present = new HashMap<>();
        run.aliases().forEach((variable, known) -> present.put(known, variable));
        List<Token> tokens = present.isEmpty() ? List.of() : Lexer.tokens(run.text());
        StringBuilder code = new StringBuilder(run.text());
        int depth = 0;
        for (int at = tokens.size() - 2; at >= 0; at--) {
            Token token = tokens.get(at);
            Token next = tokens.get(at + 1);
            depth += token.is("]") ? 1 : token.is("[") ? -1 : 0;
            boolean standsForTable = depth == 0
                    ? !next.is("(")
                            && (at == 0 || !(next.is("=") || tokens.get(at - 1).is("$")))
                    : next.is("[") || next.is("$") || (tokens.get(at - 1).is("[") && next.is(","));
            if (token.kind() == Token.Kind.NAME && standsForTable && present.containsKey(token.value())) {
                code.replace(token.place().start(), token.place().end(), QueryText.name(present.get(token.value())));
            }
        }
        return code.toString();
    }
}
