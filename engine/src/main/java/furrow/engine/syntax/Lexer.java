package furrow.engine.syntax;

import furrow.engine.api.Api;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Splits a script into tokens. It never fails: what it cannot read becomes an error token. */
@Api
public final class Lexer {
    private static final Set<String> KEYWORDS =
            Set.of("if", "else", "for", "in", "function", "while", "repeat", "break", "next");
    private static final Set<String> CONSTANTS =
            Set.of("TRUE", "FALSE", "NULL", "NA", "NA_integer_", "NA_real_", "NA_character_", "Inf", "NaN");
    private static final List<String> OPERATORS = List.of(
            "<<-", "<-", "->", ":=", "::", "<=", ">=", "==", "!=", "&&", "||", "|>", "**", "<", ">", "=", "!", "&", "|",
            "+", "-", "*", "/", "^", ":", "$", "~");

    private final String script;
    private int start;
    private int at;

    private Lexer(String script) {
        this.script = script;
    }

    /** All tokens, comments too, ending with one of kind {@code END}. */
    public static List<Token> tokens(String script) {
        Lexer lexer = new Lexer(script);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.getLast().kind() != Kind.END);
        return tokens;
    }

    /** Writes any name so that a script reads it as that name. */
    public static String quoteName(String name) {
        Token first = new Lexer(name).next();
        boolean plain = first.kind() == Kind.NAME
                && first.place().text().equals(name)
                && first.value().equals(name);
        return plain ? name : quote(name, '`');
    }

    /** Writes any text so that a script reads it as that text. */
    public static String quoteText(String text) {
        return quote(text, '"');
    }

    private static String quote(String text, char mark) {
        String escaped = text.replace("\\", "\\\\").replace("" + mark, "\\" + mark);
        return mark + escaped.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + mark;
    }

    private Token next() {
        skip(c -> c != '\n' && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF'));
        start = at;
        if (at == script.length()) {
            return token(Kind.END);
        }
        int first = script.codePointAt(at);
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            return number();
        }
        if (Character.isLetter(first) || first == '.' || first == '_') {
            return word();
        }
        at += Character.charCount(first);
        return switch (first) {
            case '\n' -> token(Kind.NEWLINE);
            case '(', ')', '[', ']', '{', '}' -> token(Kind.BRACKET);
            case ',', ';' -> token(Kind.SEPARATOR);
            case '\\' -> token(Kind.KEYWORD, "function");
            case '"', '\'' -> quoted(Kind.STRING, first);
            case '`' -> quoted(Kind.NAME, first);
            case '“', '”', '‘', '’' -> token(Kind.ERROR, "this is a typographic quote. Write \" instead.");
            case '%' -> percentOperator();
            case '#' -> {
                skip(c -> c != '\n');
                yield token(Kind.COMMENT);
            }
            default -> operator();
        };
    }

    private Token word() {
        skip(c -> (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c)) || c == '.');
        String word = script.substring(start, at);
        return token(KEYWORDS.contains(word) ? Kind.KEYWORD : CONSTANTS.contains(word) ? Kind.CONSTANT : Kind.NAME);
    }

    private Token number() {
        skip(Lexer::isDigit);
        if (peek(0) == '.') {
            at++;
            skip(Lexer::isDigit);
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            skip(Lexer::isDigit);
        }
        at += peek(0) == 'L' ? 1 : 0;
        if (Character.isLetter(peek(0)) || peek(0) == '_') {
            skip(c -> Character.isLetterOrDigit(c) || c == '_');
            return token(Kind.ERROR, "this is not a number. A name that starts with a digit goes between backticks.");
        }
        return token(Kind.NUMBER);
    }

    private Token quoted(Kind kind, int mark) {
        StringBuilder value = new StringBuilder();
        boolean valid = true;
        while (at < script.length()) {
            char c = script.charAt(at++);
            if (c == mark) {
                return valid
                        ? token(kind, value.toString())
                        : token(Kind.ERROR, "this has an unknown escape. Write \\\\ for a backslash.");
            }
            if (c == '\\' && at < script.length()) {
                valid &= unescape(value);
            } else {
                value.append(c);
            }
        }
        return token(Kind.ERROR, "the closing " + (char) mark + " is missing");
    }

    private boolean unescape(StringBuilder value) {
        char c = script.charAt(at++);
        int simple = "nrt\\\"'`".indexOf(c);
        if (simple >= 0) {
            value.append("\n\r\t\\\"'`".charAt(simple));
            return true;
        }
        int from = at;
        int most = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
        skip(digit -> at - from < most && HexFormat.isHexDigit(digit));
        int codePoint = at == from ? -1 : HexFormat.fromHexDigits(script, from, at);
        if (!Character.isValidCodePoint(codePoint)) {
            return false;
        }
        value.appendCodePoint(codePoint);
        return true;
    }

    private Token percentOperator() {
        skip(c -> Character.isLetter(c) || c == '/' || c == '>');
        if (peek(0) != '%') {
            at = start + 1;
            return token(Kind.ERROR, "a single % means nothing. The remainder is %%.");
        }
        at++;
        return token(Kind.OPERATOR);
    }

    private Token operator() {
        for (String operator : OPERATORS) {
            if (script.startsWith(operator, start)) {
                at = start + operator.length();
                return token(Kind.OPERATOR);
            }
        }
        return token(Kind.ERROR, "this character can only be used between quotes or backticks");
    }

    private void skip(IntPredicate wanted) {
        while (at < script.length() && wanted.test(script.codePointAt(at))) {
            at += Character.charCount(script.codePointAt(at));
        }
    }

    private int peek(int ahead) {
        return at + ahead < script.length() ? script.charAt(at + ahead) : 0;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private Token token(Kind kind) {
        return token(kind, script.substring(start, at));
    }

    private Token token(Kind kind, String value) {
        return new Token(kind, value, new Place(script, start, at));
    }
}
