package furrow.engine.syntax;

import furrow.engine.error.FurrowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The parser's position in a script, and the errors for finding the wrong thing there. */
final class Tokens {
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    /** Whether line ends are ignored, as they are between parentheses and square brackets. */
    boolean joinsLines;

    Tokens(String script) {
        for (Token token : Lexer.tokens(script)) {
            if (token.kind() == Token.Kind.ERROR) {
                throw error(token.value(), token.place());
            }
            if (token.kind() != Token.Kind.COMMENT) {
                tokens.add(token);
            }
        }
    }

    static QueryException error(String reason, Place place) {
        return new QueryException(FurrowException.Category.SYNTAX, reason, place);
    }

    Token peek() {
        if (joinsLines) {
            skipLineEnds();
        }
        return tokens.get(next);
    }

    /** A token further on, not counting line ends. */
    Token peekAhead(int distance) {
        int at = next;
        for (int left = distance; tokens.get(at).kind() != Token.Kind.END; at++) {
            if (tokens.get(at).kind() != Token.Kind.NEWLINE && left-- == 0) {
                break;
            }
        }
        return tokens.get(at);
    }

    Token take() {
        Token token = peek();
        next += token.kind() == Token.Kind.END ? 0 : 1;
        return token;
    }

    boolean takeIf(String symbol) {
        boolean found = peek().is(symbol);
        next += found ? 1 : 0;
        return found;
    }

    Token expect(String symbol) {
        if (!peek().is(symbol)) {
            throw unexpected("`" + symbol + "`");
        }
        return take();
    }

    /** Takes the bracket that closes an opening one. */
    Token close(Token opening, String symbol) {
        if (peek().kind() == Token.Kind.END) {
            throw error("this `" + opening.value() + "` is never closed. Add `" + symbol + "`.", opening.place());
        }
        return expect(symbol);
    }

    void skipLineEnds() {
        while (tokens.get(next).kind() == Token.Kind.NEWLINE) {
            next++;
        }
    }

    QueryException unexpected(String wanted) {
        Token found = peek();
        Token before = tokens.get(Math.max(0, next - 1));
        if (found.kind() == Token.Kind.END || found.kind() == Token.Kind.NEWLINE) {
            Token last = tokens.subList(0, next).reversed().stream()
                    .filter(token -> token.kind() != Token.Kind.NEWLINE)
                    .findFirst()
                    .orElse(found);
            return error(wanted + " must follow `" + last.place().summary() + "`", last.place());
        }
        return error(
                "expected " + wanted + ", but found `" + found.place().summary() + "`." + advice(before, found),
                found.place());
    }

    private static String advice(Token before, Token found) {
        if (before.is("<") && found.is(">")) {
            return " Write != for not equal.";
        }
        if (before.kind() == Token.Kind.NAME && before.value().equalsIgnoreCase("select")) {
            return " This is SQL, so switch the language, or write sql(\"SELECT …\").";
        }
        return switch (found.value().toLowerCase(Locale.ROOT)) {
            case "and" -> " Write & for and.";
            case "or" -> " Write | for or.";
            case "in" -> " Write x %in% c(...).";
            case "like" -> " Write x %like% \"pattern\".";
            case "between" -> " Write x %between% c(low, high).";
            case "is" -> " Write is.na(x) or !is.na(x).";
            case "=" -> " Write == to compare.";
            default ->
                before.kind() == Token.Kind.NAME && found.kind() == Token.Kind.NAME
                        ? " A name with spaces goes between backticks: `" + before.value() + " " + found.value() + "`."
                        : "";
        };
    }
}
