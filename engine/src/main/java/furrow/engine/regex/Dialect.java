package furrow.engine.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import furrow.engine.error.FurrowException;
import java.util.Map;
import java.util.stream.Stream;

/** Reads R's patterns as RE2's. */
final class Dialect {
    private static final Pattern TOKEN = Pattern.compile("\\[:\\w+:\\]|\\[\\^?\\]?|\\\\?.", Pattern.DOTALL);
    private static final Map<String, String> UNICODE_CLASSES = Map.of(
            "\\w",
            "\\pL\\pN_",
            "[:alpha:]",
            "\\pL",
            "[:alnum:]",
            "\\pL\\pN",
            "[:upper:]",
            "\\p{Lu}",
            "[:lower:]",
            "\\p{Ll}");

    private Dialect() {}

    /** Without perl, R takes the longest alternative, and its classes know the letters of all alphabets. */
    static Pattern compile(String pattern, boolean ignoreCase, boolean fixed, boolean perl) {
        boolean longest = !perl
                && pattern.contains("|")
                && Stream.of("*?", "+?", "??", "}?").noneMatch(pattern::contains);
        try {
            return Pattern.compile(
                    fixed ? Pattern.quote(pattern) : perl ? pattern : withUnicodeClasses(pattern),
                    (perl ? 0 : Pattern.DOTALL)
                            | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                            | (longest ? Pattern.LONGEST_MATCH : 0));
        } catch (PatternSyntaxException e) {
            throw new FurrowException(
                    FurrowException.Category.TYPE,
                    "this is not a regular expression that Furrow knows: " + e.getDescription() + " in `"
                            + e.getPattern()
                            + "`. To search for the text as it is written, use fixed = TRUE or %flike%.",
                    e);
        }
    }

    private static String withUnicodeClasses(String pattern) {
        StringBuilder result = new StringBuilder();
        boolean inClass = false;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            String text = token.group();
            String letters = UNICODE_CLASSES.get(text);
            if (letters != null) {
                result.append(inClass ? letters : "[" + letters + "]");
            } else {
                result.append(text.equals("\\W") && !inClass ? "[^" + UNICODE_CLASSES.get("\\w") + "]" : text);
                inClass = inClass
                        ? !text.endsWith("]") || text.startsWith("[:") || text.startsWith("\\")
                        : text.startsWith("[");
            }
        }
        return result.toString();
    }
}
