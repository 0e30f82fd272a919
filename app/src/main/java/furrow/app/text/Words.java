package furrow.app.text;

import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words of scripts and searches. */
public final class Words {
    private Words() {}

    /** The script on one line, without its comments and passwords. */
    public static String titleOf(String script) {
        return Visible.cut(Lexer.onOneLine(Secrets.hide(script)), 200);
    }

    /** The first few names, and how many more there are. */
    public static String some(List<String> names, int most) {
        return String.join(", ", names.subList(0, Math.min(most, names.size())))
                + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
    }

    /** Whether each typed word occurs in the text, in any order and case. */
    public static boolean allIn(String typed, String text) {
        return Pattern.compile("\\s+")
                .splitAsStream(typed.toLowerCase(Locale.ROOT))
                .allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }
}
