package furrow.engine.syntax;

import furrow.engine.api.Api;
import java.util.List;

/**
 * A word of a script.
 *
 * @param value a name or a string without its quotes and escapes, the reason for an error, else the text as written
 */
@Api
public record Token(Kind kind, String value, Place place) {
    /** The sorts of token, which are also what the editor colours. */
    public enum Kind {
        NAME,
        KEYWORD,
        /** {@code TRUE}, {@code NA}, {@code Inf} and the like. */
        CONSTANT,
        NUMBER,
        STRING,
        OPERATOR,
        BRACKET,
        /** A comma or a semicolon. */
        SEPARATOR,
        NEWLINE,
        COMMENT,
        ERROR,
        END
    }

    /** A script's tokens as text, without its comments and line breaks. */
    public static String onOneLine(List<Token> tokens) {
        StringBuilder line = new StringBuilder();
        int end = 0;
        for (Token token : tokens) {
            if (token.kind != Kind.COMMENT && token.kind != Kind.NEWLINE) {
                line.append(token.place.start() > end ? " " : "").append(token.place.text());
                end = token.place.end();
            }
        }
        return line.toString().strip();
    }

    /** Whether this is the given keyword, operator or punctuation. */
    public boolean is(String symbol) {
        return kind != Kind.NAME && kind != Kind.STRING && kind != Kind.ERROR && value.equals(symbol);
    }
}
