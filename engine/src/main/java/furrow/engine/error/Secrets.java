package furrow.engine.error;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a password that was typed into a database's address, or given to dbConnect, out of whatever is stored. */
public final class Secrets {
    private Secrets() {}

    /** The text without such passwords. */
    public static String hide(String text) {
        String rest =
                text.contains("dbConnect") ? Patterns.ARGUMENT.matcher(text).replaceAll("$1$2$2") : text;
        return rest.contains("jdbc:")
                ? Patterns.ADDRESS
                        .matcher(rest)
                        .replaceAll(address -> Matcher.quoteReplacement(
                                Patterns.PASSWORD.matcher(address.group()).replaceAll("$1$2$3")))
                : rest;
    }

    private static final class Patterns {
        /** There is no such argument, but the attempt is stored too. The text may have been cut short. */
        static final Pattern ARGUMENT = Pattern.compile(
                "(?s)(dbConnect\\b.{0,500}?,\\s*(?:password|pwd)\\s*=\\s*)([\"']).*?(?:(?<!\\\\)\\2|$)");

        static final Pattern ADDRESS = Pattern.compile("jdbc:[^\"\\n]*");

        /** A property, {@code //user:password@} unless that is a port, or Oracle's {@code user/password@}. */
        static final Pattern PASSWORD =
                Pattern.compile("(?i)([?&;:,(/]\\w*(?:password|pwd|token|secret)\\s*=)(?:\\{[^}]*}|[^&;']+)"
                        + "|(//[^/:@\\s]+:)(?!\\d+[;?])[^/\\s]+(?=@)"
                        + "|(jdbc:oracle:\\w+:[^/:@\\s]+/)[^@\\s]+(?=@)");
    }
}
