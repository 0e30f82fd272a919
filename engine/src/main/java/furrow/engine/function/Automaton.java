package furrow.engine.function;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/**
 * Searches ASCII text for a pattern with one table lookup a byte, many times faster than RE2/J. Lucene builds the
 * table. RE2/J still decides which characters each class or escape stands for, so the two cannot disagree on those.
 */
final class Automaton {
    private static final int ASCII = 128;
    private static final int MOST_STATES = 2048;
    private static final int DEAD = 0;
    private static final java.util.regex.Pattern TOKEN = java.util.regex.Pattern.compile(
            "(?s)(?<repeat>[*+?]|\\{\\d+(,\\d*)?})\\??|(?<open>\\((\\?:|(?!\\?)))|[|)^$]"
                    + "|(?<one>\\[\\^?+]?+(\\[:\\^?\\w+:]|\\\\.|[^]\\\\])*+]|\\\\[pP](\\{\\^?\\w+}|\\w)|\\\\[dDsSwWtnrf\\p{Punct} ]|[^\\\\\\[({])");

    /** For each state and character, where the next state starts in this table. */
    private final int[] next;

    private final boolean[] accepts;

    private Automaton(CharacterRunAutomaton source) {
        next = new int[ASCII * (source.getSize() + 1)];
        accepts = new boolean[source.getSize() + 1];
        for (int state = 0; state < source.getSize(); state++) {
            accepts[state + 1] = source.isAccept(state);
            for (int character = 0; character < ASCII; character++) {
                next[ASCII * (state + 1) + character] = ASCII * (source.step(state, character) + 1);
            }
        }
    }

    /** Null if the pattern has more than groups, choices, repeats and anchors at its ends, or needs too large a table. */
    static @Nullable Automaton of(Pattern pattern) {
        String translated = translate(pattern);
        if (translated == null) {
            return null;
        }
        try {
            var deterministic = Operations.determinize(new RegExp(translated, RegExp.NONE).toAutomaton(), MOST_STATES);
            return deterministic.getNumStates() > MOST_STATES
                    ? null
                    : new Automaton(new CharacterRunAutomaton(deterministic));
        } catch (TooComplexToDeterminizeException | IllegalArgumentException e) {
            return null;
        }
    }

    /** Whether the text contains a match. */
    boolean finds(byte[] ascii, int from, int to) {
        int[] table = next;
        int state = ASCII;
        for (int at = from; at < to && state != DEAD; at++) {
            state = table[state + ascii[at]];
        }
        return accepts[state / ASCII];
    }

    /** Lucene's patterns match whole texts, so each end of a choice that has no anchor takes any characters. */
    private static @Nullable String translate(Pattern pattern) {
        String source = pattern.pattern();
        List<String> choices = new ArrayList<>();
        StringBuilder choice = new StringBuilder();
        String before = ".*";
        String after = ".*";
        int depth = 0;
        Matcher token = TOKEN.matcher(source);
        for (int at = 0; at < source.length(); at = token.end()) {
            if (!token.region(at, source.length()).lookingAt()) {
                return null;
            }
            String text = token.group();
            if (text.equals("|") && depth == 0) {
                choices.add(before + "(" + choice + ")" + after);
                choice.setLength(0);
                before = ".*";
                after = ".*";
            } else if (after.isEmpty()
                    || (text.equals("^") && !choice.isEmpty())
                    || (text.equals("$") && depth > 0)
                    || (token.group("repeat") != null && choice.isEmpty())) {
                return null;
            } else if (text.equals("^")) {
                before = "";
            } else if (text.equals("$")) {
                after = "";
            } else if (token.group("one") != null) {
                choice.append(characters(Pattern.compile(text, pattern.flags())));
            } else {
                // Lucene would take the bar or the bracket after an empty choice for a character.
                boolean ends = text.equals("|") || text.equals(")");
                choice.append(ends && "(|".indexOf(choice.charAt(choice.length() - 1)) >= 0 ? "()" : "");
                depth += token.group("open") != null ? 1 : text.equals(")") ? -1 : 0;
                choice.append(token.group("open") != null ? "(" : requireNonNullElse(token.group("repeat"), text));
            }
        }
        choices.add(before + "(" + choice + ")" + after);
        return String.join("|", choices);
    }

    /** As a class. One character that is not ASCII keeps it from being empty. */
    private static String characters(Pattern one) {
        return IntStream.range(0, ASCII)
                .mapToObj(Character::toString)
                .filter(one::matches)
                .map(character -> Character.isLetterOrDigit(character.charAt(0)) ? character : "\\" + character)
                .collect(Collectors.joining("", "[é", "]"));
    }
}
