package furrow.app.text;

import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Secrets;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words of scripts and searches. */
public final class Words {
    private Words() {}

    /** The script on one line, without its comments and passwords. */
    public static String titleOf(String script) {
        return Visible.cut(Lexer.onOneLine(Secrets.hide(script)), 200);
    }

    /** Whether each typed word occurs in the text, in any order and case. */
    public static boolean allIn(String typed, String text) {
        return Pattern.compile("\\s+")
                .splitAsStream(typed.toLowerCase(Locale.ROOT))
                .allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }
}
