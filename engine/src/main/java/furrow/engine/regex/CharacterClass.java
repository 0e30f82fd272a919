package furrow.engine.regex;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spells sets of characters for use between RE2's brackets. The named ones are R's: those of a UTF-8 locale, or with
 * {@code perl}, their part of ASCII. RE2/J's own tables are many years older, and so is its idea of case.
 */
final class CharacterClass {
    private static final String NO_BREAK_SPACES = "\u00A0\u2007\u202F";

    /** Second forms of letters, such as the Kelvin sign and the final sigma, which only PCRE takes for the letter. */
    private static final String VARIANTS = "\u212A\u212B\u2126\u017F\u00B5\u03C2\u1E9E";

    private static final Map<Named, String> SPELLED = new ConcurrentHashMap<>();

    private record Named(String name, boolean ascii, boolean negated) {}

    private CharacterClass() {}

    /** The characters in a class such as {@code alpha}, or all others. Null if there is no such class. */
    static @Nullable String named(String name, boolean perl, boolean negated) {
        IntPredicate test = testOf(name);
        return test == null
                ? null
                : SPELLED.computeIfAbsent(
                        new Named(name, perl, negated),
                        _ -> ranges(c -> ((!perl || c < 0x80) && test.test(c)) != negated));
    }

    /** The characters from first to last. */
    static String range(int first, int last) {
        return first == last ? literal(first) : literal(first) + "-" + literal(last);
    }

    /** The other cases of the characters from first to last. */
    static String otherCases(int first, int last, boolean perl) {
        StringBuilder others = new StringBuilder();
        IntStream.rangeClosed(first, last)
                .flatMap(c -> perl ? casesInPerl(c) : IntStream.of(Character.toLowerCase(c), Character.toUpperCase(c)))
                .filter(other -> other < first || other > last)
                .distinct()
                .forEach(other -> others.append(literal(other)));
        return others.toString();
    }

    /** One character, as RE2 reads it both inside and outside brackets. */
    static String literal(int c) {
        return (c < 0x80 && isPunctuation(c) && c != '_' ? "\\" : "") + Character.toString(c);
    }

    static boolean isWord(int c, boolean perl) {
        return c == '_' || ((!perl || c < 0x80) && isAlphanumeric(c));
    }

    private static IntStream casesInPerl(int c) {
        int folded = fold(c);
        return IntStream.concat(
                IntStream.of(folded, Character.toUpperCase(folded)),
                VARIANTS.chars().filter(variant -> fold(variant) == folded));
    }

    private static int fold(int c) {
        return Character.toLowerCase(Character.toUpperCase(c));
    }

    private static @Nullable IntPredicate testOf(String name) {
        return switch (name) {
            case "alpha" -> c -> isAlphanumeric(c) && (c < '0' || c > '9');
            case "digit" -> c -> c >= '0' && c <= '9';
            case "xdigit" -> c -> c < 0x80 && Character.digit(c, 16) >= 0;
            case "alnum" -> CharacterClass::isAlphanumeric;
            case "word" -> c -> isWord(c, false);
            case "upper" -> c -> Character.isUpperCase(c) || Character.toLowerCase(c) != c;
            case "lower" -> c -> Character.isLowerCase(c) || Character.toUpperCase(c) != c;
            case "cased" -> requireNonNull(testOf("upper")).or(requireNonNull(testOf("lower")));
            case "space" -> CharacterClass::isSpace;
            case "blank" -> c -> c == '\t' || (isSpace(c) && !isControl(c));
            case "cntrl" -> CharacterClass::isControl;
            case "print" -> CharacterClass::isPrintable;
            case "graph" -> c -> isPrintable(c) && !isSpace(c);
            case "punct" -> CharacterClass::isPunctuation;
            case "ascii" -> c -> c < 0x80;
            default -> null;
        };
    }

    private static boolean isAlphanumeric(int c) {
        return Character.isAlphabetic(c) || Character.isDigit(c);
    }

    private static boolean isSpace(int c) {
        return (c >= '\t' && c <= '\r') || (Character.isSpaceChar(c) && NO_BREAK_SPACES.indexOf(c) < 0);
    }

    private static boolean isControl(int c) {
        return Character.isISOControl(c) || c == '\u2028' || c == '\u2029';
    }

    private static boolean isPrintable(int c) {
        return Character.isDefined(c) && !isControl(c);
    }

    private static boolean isPunctuation(int c) {
        return isPrintable(c) && !isSpace(c) && !isAlphanumeric(c);
    }

    private static String ranges(IntPredicate test) {
        StringBuilder spelled = new StringBuilder();
        boolean inside = false;
        for (int c = 0; c <= Character.MAX_CODE_POINT + 1; c++) {
            if (inside != (c <= Character.MAX_CODE_POINT && test.test(c))) {
                inside = !inside;
                spelled.append(inside ? "\\x{" : "-\\x{")
                        .append(Integer.toHexString(inside ? c : c - 1))
                        .append('}');
            }
        }
        return spelled.toString();
    }
}
