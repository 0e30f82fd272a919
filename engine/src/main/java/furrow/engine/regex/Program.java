package furrow.engine.regex;

import com.google.re2j.Pattern;
import furrow.engine.regex.Token.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern compiled by RE2/J. Its anchors see only whether a neighbour is a line break, an ASCII letter or neither,
 * which is too little for some of R's. So for a text on which they could differ there is a second form, which runs on
 * the text with each character between two guards: these show the anchors what they need to see.
 */
final class Program {
    /** How many characters stand for one in the second form. */
    static final int GUARDED_LENGTH = 4;

    private static final char WORD = 'w';
    private static final char OTHER = ' ';
    private static final char BREAK = '\n';

    /** It follows each guarded character and is no guard, so that a match cannot be out of step with the characters. */
    private static final char MARK = '#';

    private static final String GUARD = "[" + WORD + OTHER + BREAK + "]";

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final List<Token> tokens;
    private final boolean perl;
    private final Pattern plain;
    private final @Nullable Pattern guarded;

    Program(List<Token> tokens, boolean perl) {
        this.tokens = tokens;
        this.perl = perl;
        tokens.forEach(token -> kinds.add(token.kind()));
        int flags = Pattern.DOTALL | (!perl && needsLongest(tokens) ? Pattern.LONGEST_MATCH : 0);
        plain = compile(tokens, Program::plain, flags);
        guarded = mindsFinalBreak() || mindsWords() ? compile(tokens, this::guarded, flags) : null;
    }

    /** The form for the texts that {@link #guardedFor} has none for. */
    Pattern plain() {
        return plain;
    }

    /** The orders that together give TRE's groups; none if this one does. */
    List<Orders.Order> orders() {
        boolean chooses = kinds.contains(Kind.BAR) && (plain.flags() & Pattern.LONGEST_MATCH) != 0;
        return chooses ? Orders.of(tokens) : List.of();
    }

    /** Whether the plain form may be wrong for a text that ends in a line break. */
    boolean mindsFinalBreak() {
        return perl && (kinds.contains(Kind.END) || kinds.contains(Kind.LINE_EDGE));
    }

    /** Whether a match depends on where the text starts. */
    boolean mindsStart() {
        return kinds.contains(Kind.BEGIN);
    }

    /** The second form, if this text needs it. */
    @Nullable
    Pattern guardedFor(String text) {
        boolean needed = kinds.contains(Kind.WORD_SIDE)
                || (mindsFinalBreak() && text.endsWith("\n"))
                || (mindsWords() && text.chars().anyMatch(c -> c >= 0x80));
        return needed ? guarded : null;
    }

    /** Appends one character as the second form reads it. */
    void guard(int c, boolean last, StringBuilder out) {
        char before = CharacterClass.isWord(c, perl) ? WORD : perl ? OTHER : BREAK;
        char after = before;
        if (perl && c == '\n') {
            before = last || kinds.contains(Kind.LINE_EDGE) ? BREAK : OTHER;
            after = last ? OTHER : BREAK;
        }
        out.append(before).appendCodePoint(c).append(MARK).append(after);
    }

    private boolean mindsWords() {
        return !perl && (kinds.contains(Kind.WORD_EDGE) || kinds.contains(Kind.WORD_SIDE));
    }

    /** TRE takes the longest match. Without a choice or a repeated group, or tied to the end, the first is as long. */
    private boolean needsLongest(List<Token> tokens) {
        boolean repeatsGroup = IntStream.range(1, tokens.size())
                .anyMatch(at -> tokens.get(at).kind() == Kind.REPEAT
                        && tokens.get(at - 1).kind() == Kind.CLOSE);
        return !kinds.contains(Kind.LAZY_REPEAT)
                && (kinds.contains(Kind.BAR)
                        || (repeatsGroup && tokens.getLast().kind() != Kind.END));
    }

    private static Pattern compile(List<Token> tokens, Function<Token, String> spelling, int flags) {
        return Pattern.compile(tokens.stream().map(spelling).collect(Collectors.joining()), flags);
    }

    private static String plain(Token token) {
        return switch (token.kind()) {
            case LINE_EDGE -> "(?m:" + token.text() + ")";
            case WORD_SIDE -> "\\b";
            default -> token.text();
        };
    }

    private String guarded(Token token) {
        return switch (token.kind()) {
            case ONE -> "(?:" + GUARD + token.text() + MARK + GUARD + ")";
            case END -> perl ? "(?m:$)" : "$";
            case WORD_SIDE -> token.text().equals("\\<") ? "(?:(?m:^)\\b)" : "(?:\\b(?m:$))";
            default -> plain(token);
        };
    }
}
