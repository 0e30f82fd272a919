package furrow.engine.error;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a password that was typed into a database's address out of whatever is stored. */
public final class Secrets {
    private Secrets() {}

    /** The text without such passwords. */
    public static String hide(String text) {
        return text.contains("jdbc:")
                ? Patterns.ADDRESS
                        .matcher(text)
                        .replaceAll(address -> Matcher.quoteReplacement(
                                Patterns.PASSWORD.matcher(address.group()).replaceAll("$1$2")))
                : text;
    }

    private static final class Patterns {
        static final Pattern ADDRESS = Pattern.compile("jdbc:[^\"\\n]*");
        static final Pattern PASSWORD = Pattern.compile(
                "(?i)([?&;]\\w*(?:password|pwd|token|secret)\\s*=)(?:\\{[^}]*}|[^&;']+)|(//[^/:@\\s]+:)[^/\\s]+(?=@)");
    }
}
