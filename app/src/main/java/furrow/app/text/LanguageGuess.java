package furrow.app.text;

import furrow.engine.syntax.Language;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tells a script's language from how it begins. A variable may be called {@code select}, so one word is not enough. */
public final class LanguageGuess {
    /** Also those of statements that are refused, so that the refusal comes from the right language. */
    private static final List<String> SQL_STARTS = List.of(("select with from values create drop update delete insert"
                    + " describe show explain summarize table pivot unpivot alter copy truncate attach set merge")
            .split(" "));

    private LanguageGuess() {}

    /** Nothing while the script could still become either. */
    public static Optional<Language> of(String script) {
        List<Token> all = SqlLexer.tokens(script);
        String start = all.getFirst().place().text();
        if (start.startsWith("/*") || start.matches("(?s)--[\\s-].*")) {
            return Optional.of(Language.SQL);
        }
        List<Token> tokens = all.stream()
                .filter(token -> token.kind() != Kind.COMMENT)
                .dropWhile(token -> token.is("("))
                .toList();
        String word = tokens.getFirst().place().text().toLowerCase(Locale.ROOT);
        if (tokens.size() <= 2) {
            boolean unfinished = word.matches("[-/]") || SQL_STARTS.stream().anyMatch(known -> known.startsWith(word));
            return unfinished ? Optional.empty() : Optional.of(Language.BRACKETS);
        }
        if (SQL_STARTS.contains(word)) {
            return Optional.of(continuesAsSql(word, tokens) ? Language.SQL : Language.BRACKETS);
        }
        // Two words side by side are no R, but may be a mistyped SELECT, or a condition with "and" or "like".
        if (isOperand(tokens.getFirst())
                && isOperand(tokens.get(1))
                && !between(tokens, 0).contains("\n")) {
            return tokens.stream().anyMatch(token -> token.is("from")) ? Optional.of(Language.SQL) : Optional.empty();
        }
        return Optional.of(Language.BRACKETS);
    }

    private static boolean continuesAsSql(String word, List<Token> tokens) {
        Token second = tokens.get(1);
        Token third = tokens.get(2);
        boolean spaced = !between(tokens, 0).isEmpty();
        boolean selects = word.equals("select");
        if (second.is("(")) {
            boolean capitals = !tokens.getFirst().place().text().equals(word);
            return third.is("select") || ((selects || word.matches("from|values")) && (spaced || capitals));
        }
        if (second.is("*")) {
            return selects
                    && (third.kind() == Kind.END
                            || third.is(",")
                            || third.place().text().matches("(?i)fr?o?m?|exclude|except|replace|rename"));
        }
        if (second.is("-") || second.is("+")) {
            return selects && spaced && between(tokens, 1).isEmpty();
        }
        return isOperand(second) || second.place().text().matches("(?s)['\"].*");
    }

    private static boolean isOperand(Token token) {
        return switch (token.kind()) {
            case NAME, KEYWORD, CONSTANT, NUMBER, STRING -> true;
            default -> false;
        };
    }

    private static String between(List<Token> tokens, int first) {
        Place place = tokens.get(first).place();
        return place.script()
                .substring(place.end(), tokens.get(first + 1).place().start());
    }
}
