package furrow.engine.regex;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern of classes, groups, choices, repeats and anchors at its ends, written for engines faster than RE2/J. */
final class Translation {
    /** Lucene takes seconds over a much larger pattern, or overflows the stack. Repeats cost it the most. */
    private static final int MOST_WEIGHT = 2500;

    private static final int REPEAT_WEIGHT = 8;
    private static final int MOST_BACKTRACKED_GROUPS = 9;
    private static final int MOST_BACKTRACKED_TOKENS = 200;
    private static final java.util.regex.Pattern TOKEN = java.util.regex.Pattern.compile(
            "(?s)(?<repeat>[*+?]|\\{(?<least>0|[1-9]\\d*)(,(?<most>0|[1-9]\\d*)?)?})\\??|(?<open>\\((\\?:|(?!\\?)))|[|)^$]"
                    + "|(?<one>\\[\\^?+]?+(\\[:\\^?\\w+:]|\\\\.|[^]\\\\])*+]|\\\\[pP](\\{\\^?\\w+}|\\w)|\\\\[dDsSwWtnrf\\p{Punct} ]|[^\\\\\\[({])");

    private final List<Token> tokens;
    private final List<String> classes;
    private final Alphabet alphabet;
    private final boolean longestWins;
    private final Map<Boolean, Optional<Automaton>> automata = new HashMap<>();
    private final java.util.regex.@Nullable Pattern backtracking;

    private enum Kind {
        ONE,
        REPEAT,
        OPEN,
        CLOSE,
        BAR,
        BEGIN,
        END
    }

    /** The depth is that of the groups around it. A repeat is lazy if it is longer than its {@code core}. */
    private record Token(Kind kind, String text, String core, int depth) {}

    private Translation(Pattern pattern, List<Token> tokens) {
        this.tokens = tokens;
        classes = tokens.stream()
                .filter(token -> token.kind == Kind.ONE)
                .map(Token::text)
                .distinct()
                .toList();
        alphabet = new Alphabet(
                pattern.pattern(),
                classes.stream()
                        .map(one -> Pattern.compile(one, pattern.flags()))
                        .toList());
        boolean longest = (pattern.flags() & Pattern.LONGEST_MATCH) != 0;
        longestWins = longest || hasOneGreedyRepeatAtMost();
        backtracking = !longest && mayBacktrack()
                ? java.util.regex.Pattern.compile(
                        tokens.stream().map(this::forJava).collect(Collectors.joining()))
                : null;
    }

    /** Null if the pattern has anything more, or is very large. */
    static @Nullable Translation of(Pattern pattern) {
        String source = pattern.pattern();
        List<Token> tokens = new ArrayList<>();
        Matcher found = TOKEN.matcher(source);
        Token last = new Token(Kind.BAR, "", "", 0);
        long weight = 0;
        for (int at = 0, depth = 0; at < source.length(); at = found.end()) {
            if (!found.region(at, source.length()).lookingAt()) {
                return null;
            }
            Kind kind = kindOf(found);
            depth -= kind == Kind.CLOSE ? 1 : 0;
            boolean misplaced = switch (kind) {
                case BEGIN -> last.kind != Kind.BAR || depth > 0;
                case END -> depth > 0;
                case REPEAT -> last.kind != Kind.ONE && last.kind != Kind.CLOSE;
                default -> false;
            };
            weight += kind != Kind.REPEAT
                    ? 1
                    : REPEAT_WEIGHT * countOf(found) * (last.kind == Kind.CLOSE ? tokens.size() : 1);
            if (misplaced || weight > MOST_WEIGHT || (last.kind == Kind.END && kind != Kind.BAR)) {
                return null;
            }
            last = new Token(kind, found.group(), requireNonNullElse(found.group("repeat"), found.group()), depth);
            tokens.add(last);
            depth += kind == Kind.OPEN ? 1 : 0;
        }
        return new Translation(pattern, tokens);
    }

    private static long countOf(Matcher repeat) {
        return Long.parseLong(requireNonNullElse(repeat.group("most"), requireNonNullElse(repeat.group("least"), "1")));
    }

    private static Kind kindOf(Matcher found) {
        return switch (found.group()) {
            case "|" -> Kind.BAR;
            case ")" -> Kind.CLOSE;
            case "^" -> Kind.BEGIN;
            case "$" -> Kind.END;
            default -> found.group("repeat") != null ? Kind.REPEAT : found.group("open") != null ? Kind.OPEN : Kind.ONE;
        };
    }

    Alphabet alphabet() {
        return alphabet;
    }

    /** The automaton that accepts the texts which contain a match; null if it would be too large. */
    @Nullable
    Automaton forSearching() {
        return automaton(true);
    }

    /** A way for one thread to find where matches lie, if there is one that agrees with RE2/J. */
    @Nullable
    Attempt newAttempt(boolean withGroups) {
        Automaton automaton = !withGroups && longestWins ? automaton(false) : null;
        return automaton != null
                ? automaton.newAttempt()
                : backtracking != null ? new Backtracking(backtracking) : null;
    }

    private synchronized @Nullable Automaton automaton(boolean searching) {
        return automata.computeIfAbsent(searching, _ -> Automaton.of(forLucene(searching)))
                .orElse(null);
    }

    /** If all that varies is how often one class repeats, the first match is also the longest. */
    private boolean hasOneGreedyRepeatAtMost() {
        int[] repeats = indicesOf(Kind.REPEAT)
                .filter(at -> !tokens.get(at).text.matches("\\{\\d+}"))
                .toArray();
        return indicesOf(Kind.BAR).findAny().isEmpty()
                && repeats.length <= 1
                && IntStream.of(repeats)
                        .allMatch(at -> tokens.get(at - 1).kind == Kind.ONE
                                && tokens.get(at).text.equals(tokens.get(at).core));
    }

    /** Java's engine differs on repeated groups, and could try choices for ever without reading a character. */
    private boolean mayBacktrack() {
        return tokens.size() <= MOST_BACKTRACKED_TOKENS
                && indicesOf(Kind.OPEN).count() <= MOST_BACKTRACKED_GROUPS
                && indicesOf(Kind.BAR).allMatch(at -> tokens.get(at).depth == 0)
                && indicesOf(Kind.REPEAT)
                        .allMatch(at -> tokens.get(at - 1).kind == Kind.ONE
                                || tokens.get(at).text.equals("?"));
    }

    private IntStream indicesOf(Kind kind) {
        return IntStream.range(0, tokens.size()).filter(at -> tokens.get(at).kind == kind);
    }

    private String forJava(Token token) {
        return switch (token.kind) {
            case ONE -> alphabet.spell(classes.indexOf(token.text));
            case END -> "\\z";
            default -> token.text;
        };
    }

    /** Lucene's patterns match whole texts, and have no anchors. So the ends of a text are symbols too. */
    private String forLucene(boolean searching) {
        String begin = Character.toString(Alphabet.BEGIN);
        String free = searching ? ".*" : begin + "?";
        StringBuilder written = new StringBuilder("(");
        boolean startsChoice = true;
        for (Token token : tokens) {
            written.append(startsChoice && token.kind != Kind.BEGIN ? free : "");
            startsChoice = token.kind == Kind.BAR && token.depth == 0;
            // Lucene would take the bar or the bracket after an empty choice for a character, so none stays empty.
            written.append(
                    switch (token.kind) {
                        case ONE -> forJava(token);
                        case REPEAT, CLOSE -> token.core;
                        case OPEN -> "(()";
                        case BAR -> "|()";
                        case BEGIN -> begin;
                        case END -> Character.toString(Alphabet.END);
                    });
        }
        return written + (startsChoice ? free : "") + (searching ? ").*" : ")");
    }

    private static final class Backtracking implements Attempt {
        private final Matcher matcher;

        Backtracking(java.util.regex.Pattern pattern) {
            matcher = pattern.matcher("");
        }

        @Override
        public boolean find(Symbols symbols, int from) {
            return matcher.reset(symbols).find(from);
        }

        @Override
        public int start(int group) {
            return matcher.start(group);
        }

        @Override
        public int end(int group) {
            return matcher.end(group);
        }
    }
}
