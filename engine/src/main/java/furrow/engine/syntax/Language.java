package furrow.engine.syntax;

import furrow.engine.api.Api;

/** The languages in which a script may be written. */
@Api
public enum Language {
    /** That of data.table: {@code DT[i, j, by]}. */
    BRACKETS,
    SQL;

    /** A statement of this language as one of the bracket language. */
    public String asBrackets(String statement) {
        return this == BRACKETS ? statement : "sql(" + Lexer.quoteText(statement) + ")";
    }
}
