package furrow.app.text;

import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Secrets;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of scripts and searches. */
public final class Words {
    private Words() {}

    /** The script on one line, without its comments and passwords. */
    public static String titleOf(String script) {
        return titleOf(Code.brackets(script));
    }

    public static String titleOf(Code script) {
        return Visible.cut(
                Token.onOneLine(script.withText(Secrets.hide(script.text())).tokens()), 200);
    }

    /** The first few names, and how many more there are. */
    public static String some(List<String> names, int most) {
        return String.join(", ", names.subList(0, Math.min(most, names.size())))
                + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
    }

    /**
     * The words of a bracket script that may name variables, also those of the SQL in it. SQL has no regard for case, so its
     * words stand for any of the known names that they spell.
     */
    public static Set<String> namesIn(String script, Collection<String> known) {
        Set<String> names = new HashSet<>();
        List<Token> tokens = Lexer.tokens(script);
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            names.add(token.value().replaceFirst("^\\.\\.(?=.)", ""));
            if (at > 1
                    && token.kind() == Token.Kind.STRING
                    && tokens.get(at - 2).value().equals("sql")) {
                for (Token word : SqlLexer.tokens(token.value())) {
                    String name = word.value().replaceFirst("^\\$", "");
                    names.add(name);
                    known.stream().filter(name::equalsIgnoreCase).forEach(names::add);
                }
            }
        }
        return names;
    }

    /** Whether each typed word occurs in the text, in any order and case. */
    public static boolean allIn(String typed, String text) {
        return Pattern.compile("\\s+")
                .splitAsStream(typed.toLowerCase(Locale.ROOT))
                .allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }
}
