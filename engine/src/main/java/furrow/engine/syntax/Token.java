package furrow.engine.syntax;

import furrow.engine.api.Api;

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

    /** Whether this is the given keyword, operator or punctuation. */
    public boolean is(String symbol) {
        return kind != Kind.NAME && kind != Kind.STRING && kind != Kind.ERROR && value.equals(symbol);
    }
}
