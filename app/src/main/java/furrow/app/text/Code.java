package furrow.app.text;

import furrow.engine.syntax.Language;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import java.util.List;

/** A script, and the language that it is read in. */
public record Code(Language language, String text) {
    public static Code brackets(String text) {
        return new Code(Language.BRACKETS, text);
    }

    /** As stored files have it, in which the language is a flag that is left out unless it is set. */
    public static Code stored(boolean sql, String text) {
        return new Code(sql ? Language.SQL : Language.BRACKETS, text);
    }

    public boolean isSql() {
        return language == Language.SQL;
    }

    public Code withText(String other) {
        return new Code(language, other);
    }

    public List<Token> tokens() {
        return isSql() ? SqlLexer.tokens(text) : Lexer.tokens(text);
    }

    /** The bracket script that does the same. */
    public String inBrackets() {
        return language.asBrackets(text);
    }

    /** This script followed by another of its language, on a line of its own. */
    public Code followedBy(String next) {
        StringBuilder both = new StringBuilder(text.stripTrailing());
        // The semicolon must not land in a comment.
        tokens().reversed().stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT && token.kind() != Token.Kind.END)
                .findFirst()
                .filter(last -> isSql() && !last.is(";") && last.place().end() <= both.length())
                .ifPresent(last -> both.insert(last.place().end(), ';'));
        return withText(both.isEmpty() ? next : both + "\n" + next);
    }
}
