package furrow.engine.regex;

import com.google.re2j.PatternSyntaxException;
import furrow.engine.error.FurrowException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads R's patterns, which are TRE's or with {@code perl} PCRE's. What would match otherwise here is refused. */
final class Dialect {
    private static final Pattern REPEAT = Pattern.compile("([*+?]|\\{(\\d{0,9})(,(\\d{0,9}))?})(\\??)");
    private static final Pattern SPACED_REPEAT = Pattern.compile("\\{[\\d, ]+}");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([ims]*)(?:-([ims]+))?([:)])");
    private static final Pattern OPEN = Pattern.compile("\\((\\?P?<\\w+>|(?!\\?))");
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:(\\^?)(\\w+):]");
    private static final Pattern OTHER_CLASS = Pattern.compile("\\[([:.=])[^]]*\\1]");
    private static final Pattern PROPERTY = Pattern.compile("\\\\[pP](\\{\\^?\\w+}|[A-Z])");
    private static final Pattern HEX = Pattern.compile("\\\\x(?:\\{(\\p{XDigit}{1,5})}|(\\p{XDigit}{1,2}))");
    private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(\\\\E|\\z)");

    /** A backslash between brackets that is surely meant as an escape, which in TRE it is not. */
    private static final Pattern FALSE_ESCAPE = Pattern.compile("\\\\([dDsSwWtnrfpPx]|-[^]]|][^\\[\\]]*+])");

    private final String source;
    private final boolean perl;
    private final List<Token> tokens = new ArrayList<>();
    private final Deque<String> outerFlags = new ArrayDeque<>();
    private String flags;
    private int flagsEnd = -1;
    private int at;

    private Dialect(String source, boolean ignoreCase, boolean perl) {
        this.source = source;
        this.perl = perl;
        flags = (ignoreCase ? "i" : "") + (perl ? "" : "s");
    }

    static Program compile(String pattern, boolean ignoreCase, boolean fixed, boolean perl) {
        Dialect reader = new Dialect(pattern, ignoreCase, perl);
        if (fixed) {
            pattern.codePoints().forEach(reader::addLiteral);
        }
        while (!fixed && reader.at < pattern.length()) {
            reader.readToken();
        }
        try {
            return new Program(reader.tokens, perl);
        } catch (PatternSyntaxException e) {
            throw reader.unknown(e.getDescription());
        }
    }

    private void readToken() {
        int c = source.codePointAt(at);
        Matcher repeat = take(REPEAT);
        if (repeat != null) {
            addRepeat(repeat);
        } else if (c == '{' && take(SPACED_REPEAT) != null) {
            throw refusal("a count of repeats has no spaces and at most nine digits. Write it as {1,3}.");
        } else if (c == '(') {
            readGroup();
        } else if (c == '\\') {
            readEscape();
        } else {
            at += Character.charCount(c);
            switch (c) {
                case '[' -> add(Token.Kind.ONE, readBrackets());
                case '.' -> add(Token.Kind.ONE, flags.contains("s") ? "." : "[^\\n]");
                case '|' -> add(Token.Kind.BAR, "|");
                case '^' -> add(flags.contains("m") ? Token.Kind.LINE_EDGE : Token.Kind.BEGIN, "^");
                case '$' -> add(flags.contains("m") ? Token.Kind.LINE_EDGE : Token.Kind.END, "$");
                case ')' -> {
                    flags = outerFlags.isEmpty() ? flags : outerFlags.pop();
                    add(Token.Kind.CLOSE, ")");
                }
                default -> addLiteral(c);
            }
        }
    }

    private void addRepeat(Matcher repeat) {
        if (tokens.isEmpty()
                || !tokens.getLast().isRepeatable()
                || at - repeat.group().length() == flagsEnd) {
            throw unknown("there is nothing for " + repeat.group() + " to repeat");
        }
        String least = repeat.group(2);
        String most = repeat.group(4);
        if (least != null && least.isEmpty() && (!perl || most == null || most.isEmpty())) {
            throw refusal("R reads " + repeat.group(1) + " erratically. Give the least count too, as in {0,2}.");
        }
        String count = least == null
                ? repeat.group(1)
                : "{" + Long.parseLong("0" + least)
                        + (most == null ? "" : most.isEmpty() ? "," : "," + Long.parseLong(most)) + "}";
        add(repeat.group(5).isEmpty() ? Token.Kind.REPEAT : Token.Kind.LAZY_REPEAT, count + repeat.group(5));
    }

    private void readGroup() {
        Matcher change = take(FLAGS);
        if (change == null && take(OPEN) == null) {
            throw unknown("look-around and the like are not supported");
        }
        if (change == null || change.group(3).equals(":")) {
            outerFlags.push(flags);
            add(Token.Kind.OPEN, change == null ? "(" : "(?:");
        }
        if (change != null) {
            flagsEnd = at;
            flags = (flags + change.group(1))
                    .replaceAll(change.group(2) == null ? "" : "[" + change.group(2) + "]", "");
        }
        if (flags.contains("m") && !perl) {
            throw refusal("(?m) needs perl = TRUE.");
        }
    }

    private void readEscape() {
        Matcher quoted = take(QUOTED);
        if (quoted != null) {
            quoted.group(1).codePoints().forEach(this::addLiteral);
            return;
        }
        String escape = source.substring(at, Math.min(source.length(), at + 2));
        Token anchor = switch (escape) {
            // To TRE, both ends of a text are edges, whatever stands there.
            case "\\b" -> new Token(Token.Kind.WORD_EDGE, perl ? escape : "(?:\\b|^|$)");
            case "\\B" -> new Token(Token.Kind.WORD_EDGE, escape);
            case "\\<", "\\>" -> perl ? null : new Token(Token.Kind.WORD_SIDE, escape);
            case "\\A" -> perl ? new Token(Token.Kind.BEGIN, "^") : null;
            case "\\z" -> perl ? new Token(Token.Kind.VERY_END, "$") : null;
            default -> null;
        };
        if (anchor != null) {
            at += 2;
            tokens.add(anchor);
            return;
        }
        String members = readClassEscape();
        if (members != null) {
            add(Token.Kind.ONE, "[" + members + "]");
        } else {
            addLiteral(readEscapedCharacter());
        }
    }

    /** What an escape such as {@code \d} stands for between brackets; null if none comes next. */
    private @Nullable String readClassEscape() {
        // Without braces, TRE reads \pL as the letters p and L.
        Matcher property = perl || source.startsWith("{", at + 2) ? take(PROPERTY) : null;
        if (property != null) {
            return flags.contains("i") && property.group().matches("\\\\p\\{L[ult]}")
                    ? "\\p{Lu}\\p{Ll}\\p{Lt}"
                    : property.group();
        }
        int which =
                source.startsWith("\\", at) && at + 1 < source.length() ? "dswDSW".indexOf(source.charAt(at + 1)) : -1;
        if (which < 0) {
            return null;
        }
        at += 2;
        return CharacterClass.named(List.of("digit", "space", "word").get(which % 3), perl, which >= 3);
    }

    private int readEscapedCharacter() {
        Matcher hex = take(HEX);
        if (hex != null) {
            return Integer.parseInt(hex.group(1) != null ? hex.group(1) : hex.group(2), 16);
        }
        at++;
        int c = next();
        int control = "aefnrt".indexOf(c);
        if (control < 0 && c < 0x80 && Character.isLetterOrDigit(c)) {
            throw unknown("invalid escape sequence \\" + (char) c
                    + (Character.isDigit(c) ? " (there are no back-references)" : ""));
        }
        return control < 0 ? c : "\007\033\f\n\r\t".charAt(control);
    }

    private String readBrackets() {
        StringBuilder members = new StringBuilder(skip("^") ? "[^" : "[");
        do {
            String named = readNamedClass();
            if (named != null) {
                members.append(named);
                continue;
            }
            int first = readMember();
            int last = !source.startsWith("-]", at) && skip("-") ? readMember() : first;
            members.append(CharacterClass.range(first, last)).append(otherCases(first, last));
        } while (!skip("]"));
        return members + "]";
    }

    private @Nullable String readNamedClass() {
        Matcher named = take(NAMED_CLASS);
        if (named == null) {
            return perl ? readClassEscape() : null;
        }
        String name = flags.contains("i") && named.group(2).matches("upper|lower") ? "cased" : named.group(2);
        String members = CharacterClass.named(name, perl, !named.group(1).isEmpty());
        if (members == null) {
            throw unknown("there is no class " + named.group());
        }
        return members;
    }

    private int readMember() {
        if (take(OTHER_CLASS) != null) {
            throw unknown("invalid character class");
        }
        if (perl && source.startsWith("\\", at)) {
            return readEscapedCharacter();
        }
        if (!perl && take(FALSE_ESCAPE) != null) {
            throw refusal("between brackets, R takes a backslash for itself. Use perl = TRUE, or write [[:digit:]],"
                    + " [[:space:]] and the like; a ] goes first, and a - last.");
        }
        // A doubled backslash is the same twice, and its second half escapes nothing either.
        at += source.startsWith("\\\\", at) ? 1 : 0;
        return next();
    }

    private void addLiteral(int c) {
        String others = otherCases(c, c);
        add(
                Token.Kind.ONE,
                others.isEmpty() ? CharacterClass.literal(c) : "[" + CharacterClass.literal(c) + others + "]");
    }

    private String otherCases(int first, int last) {
        return flags.contains("i") ? CharacterClass.otherCases(first, last, perl) : "";
    }

    private void add(Token.Kind kind, String text) {
        tokens.add(new Token(kind, text));
    }

    private int next() {
        if (at >= source.length()) {
            throw unknown("missing closing ] or a backslash at the end");
        }
        int c = source.codePointAt(at);
        at += Character.charCount(c);
        return c;
    }

    private boolean skip(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private @Nullable Matcher take(Pattern syntax) {
        Matcher found = syntax.matcher(source).region(at, source.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found;
    }

    private FurrowException unknown(String why) {
        return FurrowException.type("this is not a regular expression that Furrow knows: " + why + " in `" + source
                + "`. To search for the text as it is written, use fixed = TRUE or %flike%.");
    }

    private FurrowException refusal(String why) {
        return FurrowException.type("in the regular expression `" + source + "`, " + why);
    }
}
