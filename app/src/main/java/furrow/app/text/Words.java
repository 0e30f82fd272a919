package furrow.app.text;

import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Secrets;
import furrow.engine.syntax.Token;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words of scripts and searches. */
public final class Words {
    private Words() {}

    /** The script on one line, without its comments and passwords. */
    public static String titleOf(String script) {
        StringBuilder title = new StringBuilder();
        int end = 0;
        for (Token token : Lexer.tokens(Secrets.hide(script))) {
            if (token.kind() != Token.Kind.COMMENT && token.kind() != Token.Kind.NEWLINE) {
                title.append(token.place().start() > end ? " " : "")
                        .append(token.place().text());
                end = token.place().end();
            }
        }
        return Visible.cut(title.toString().strip(), 200);
    }

    /** Whether each typed word occurs in the text, in any order and case. */
    public static boolean allIn(String typed, String text) {
        return Pattern.compile("\\s+")
                .splitAsStream(typed.toLowerCase(Locale.ROOT))
                .allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }
}
