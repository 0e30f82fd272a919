package furrow.engine.syntax;

import furrow.engine.api.Api;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL into tokens. It never fails: what it cannot read becomes an error token. */
@Api
public final class SqlLexer {
    /** The words that are names only between quotes, or after a point or {@code AS}. */
    private static final Set<String> RESERVED =
            Set.of(("all and anti any as asc asof between by case cast collate create cross"
                            + " default desc distinct else end except exists fetch for from full group having ilike in inner"
                            + " intersect into is isnull join lateral left like limit natural not notnull offset on or order outer"
                            + " pivot positional qualify returning right select semi similar some table tablesample then to"
                            + " try_cast union unpivot using when where window with")
                    .split(" "));

    private static final Set<String> CONSTANTS = Set.of("null", "true", "false");

    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\uFEFF]*+");
    private static final Pattern WORD = Pattern.compile("\\$?[\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*+");
    private static final Pattern NUMBER =
            Pattern.compile("(\\d[\\d_]*+(\\.[\\d_]*+)?|\\.\\d[\\d_]*+)([eE][-+]?\\d++)?+([\\p{L}_]\\w*+)?");
    private static final Pattern DOLLARS = Pattern.compile("\\$(\\p{L}\\w*+)?\\$");
    private static final Pattern OPERATOR =
            Pattern.compile("!?~~?\\*?|::|:=|=>|->>?|<[=><]?|>[=>]?|[=!]=|\\|\\||//|\\*\\*|[-+*/%^=&|.:]");

    private final String script;
    private final Matcher matcher;
    private final List<Token> tokens = new ArrayList<>();
    private int start;
    private int at;

    private SqlLexer(String script) {
        this.script = script;
        matcher = SPACE.matcher(script);
    }

    /** All tokens, comments too, ending with one of kind {@code END}. The value of a keyword is in small letters. */
    public static List<Token> tokens(String script) {
        SqlLexer lexer = new SqlLexer(script);
        do {
            lexer.tokens.add(lexer.next());
        } while (lexer.tokens.getLast().kind() != Kind.END);
        return lexer.tokens;
    }

    /** Writes any name so that SQL reads it as that name. */
    public static String quoteName(String name) {
        Token first = new SqlLexer(name).next();
        boolean plain = first.kind() == Kind.NAME && first.value().equals(name) && !name.startsWith("$");
        return plain ? name : quote(name, "\"");
    }

    /** Writes any text so that SQL reads it as that text. */
    public static String quoteText(String text) {
        return quote(text, "'");
    }

    /** Whether a name that no table has stands for a file, even without single quotes. */
    public static boolean namesFile(String name) {
        return name.matches(
                "(?i).*([/\\\\].*|\\.(csv|tsv|txt|gz|zst|bz2|xz|zip|tar|tgz|parquet|arrow|jsonl?|xlsx|ftab))");
    }

    /** The name by which a query knows a file that it reads. */
    public static String tableNameOf(String file) {
        return file.replaceFirst(".*[/\\\\]", "").replaceFirst("\\..*", "");
    }

    private static String quote(String text, String mark) {
        return mark + text.replace(mark, mark + mark) + mark;
    }

    private Token next() {
        take(SPACE);
        start = at;
        if (at == script.length()) {
            return token(Kind.END);
        }
        if (script.startsWith("--", at)) {
            int end = script.indexOf('\n', at);
            at = end < 0 ? script.length() : end;
            return token(Kind.COMMENT);
        }
        if (script.startsWith("/*", at)) {
            return comment();
        }
        if (take(NUMBER)) {
            return matcher.group(4) == null
                    ? token(Kind.NUMBER, matcher.group().replace("_", ""))
                    : token(Kind.ERROR, "this is not a number. A name that starts with a digit goes between \"s.");
        }
        if (take(DOLLARS)) {
            return betweenDollars(matcher.group());
        }
        if (take(WORD)) {
            return word(matcher.group());
        }
        return take(OPERATOR) ? token(Kind.OPERATOR) : single();
    }

    private Token single() {
        int first = script.codePointAt(at);
        at += Character.charCount(first);
        return switch (first) {
            case '(', ')', '[', ']', '{', '}' -> token(Kind.BRACKET);
            case ',', ';' -> token(Kind.SEPARATOR);
            case '\'' -> quoted(Kind.STRING, '\'', false);
            case '"' -> quoted(Kind.NAME, '"', false);
            case '`' -> token(Kind.ERROR, "in SQL a name goes between double quotes, not backticks");
            case '“', '”', '‘', '’' ->
                token(Kind.ERROR, "this is a typographic quote. Write ' around text, and \" around a name.");
            case '?', '$' -> token(Kind.ERROR, "a parameter needs the name of a variable, as in $limit");
            default -> token(Kind.ERROR, "this character can only be used between quotes");
        };
    }

    private Token word(String word) {
        String small = word.toLowerCase(Locale.ROOT);
        if (small.equals("e") && script.startsWith("'", at)) {
            at++;
            return quoted(Kind.STRING, '\'', true);
        }
        if (!tokens.isEmpty() && tokens.getLast().is(".")) {
            return token(Kind.NAME);
        }
        return RESERVED.contains(small)
                ? token(Kind.KEYWORD, small)
                : CONSTANTS.contains(small) ? token(Kind.CONSTANT, small) : token(Kind.NAME);
    }

    private Token quoted(Kind kind, char mark, boolean escapes) {
        StringBuilder value = new StringBuilder();
        boolean valid = true;
        while (at < script.length()) {
            char c = script.charAt(at++);
            if (c == '\\' && escapes && at < script.length()) {
                int known = "nrtbf\\'".indexOf(script.charAt(at++));
                valid &= known >= 0;
                value.append("\n\r\t\b\f\\'".charAt(Math.max(0, known)));
            } else if (c != mark) {
                value.append(c);
            } else if (at < script.length() && script.charAt(at) == mark) {
                value.append(script.charAt(at++));
            } else {
                return valid
                        ? token(kind, value.toString())
                        : token(Kind.ERROR, "this has an unknown escape. Write \\\\ for a backslash.");
            }
        }
        return token(Kind.ERROR, "the closing " + mark + " is missing");
    }

    private Token betweenDollars(String mark) {
        int from = at;
        int end = script.indexOf(mark, from);
        at = end < 0 ? script.length() : end + mark.length();
        return end < 0
                ? token(Kind.ERROR, "the closing " + mark + " is missing")
                : token(Kind.STRING, script.substring(from, end));
    }

    /** Such comments nest. */
    private Token comment() {
        int open = 0;
        do {
            int change = script.startsWith("/*", at) ? 1 : script.startsWith("*/", at) ? -1 : 0;
            open += change;
            at += change == 0 ? 1 : 2;
        } while (open > 0 && at < script.length());
        return open > 0 ? token(Kind.ERROR, "the closing */ is missing") : token(Kind.COMMENT);
    }

    private boolean take(Pattern pattern) {
        boolean found = matcher.usePattern(pattern).region(at, script.length()).lookingAt();
        at = found ? matcher.end() : at;
        return found;
    }

    private Token token(Kind kind) {
        return token(kind, script.substring(start, at));
    }

    private Token token(Kind kind, String value) {
        return new Token(kind, value, new Place(script, start, at));
    }
}
