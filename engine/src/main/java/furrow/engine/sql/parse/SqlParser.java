package furrow.engine.sql.parse;

import furrow.engine.sql.tree.Command;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.Statement;

/** Cuts SQL into statements, and parses each. */
public final class SqlParser {
    private static final String LISTS = "lists and structures are not supported";
    private static final String WRITE = " To write a file, use Export, fwrite, or furrow query -o.";
    private static final String CONNECT = " To reach a database, use dbConnect and dbTable.";

    /** What is refused wherever it stands. */
    private static final Map<String, String> REFUSED = Map.ofEntries(
            Map.entry("[", LISTS),
            Map.entry("{", LISTS),
            Map.entry(":", "an alias before its term is not supported. Write it after AS."),
            Map.entry("->", "-> is not supported"),
            Map.entry("->>", "->> is not supported"),
            Map.entry("collate", "COLLATE is not supported. To ignore case, compare lower(x)."),
            Map.entry("default", "DEFAULT is not supported"),
            Map.entry("pivot", "PIVOT is not supported. Use FILTER, the pivot panel or dcast."),
            Map.entry("unpivot", "UNPIVOT is not supported. Use UNION ALL or melt."),
            Map.entry("positional", "POSITIONAL JOIN is not supported. Use cbind."),
            Map.entry("returning", "RETURNING is not supported"),
            Map.entry("tablesample", "TABLESAMPLE is not supported. Use ORDER BY random() with LIMIT."));

    private static final Map<List<String>, String> REFUSED_PHRASES = Map.of(
            List.of("using", "sample"),
            "USING SAMPLE is not supported. Use ORDER BY random() with LIMIT.",
            List.of("for", "update"),
            "FOR UPDATE is not supported",
            List.of("on", "conflict"),
            "ON CONFLICT is not supported",
            List.of("with", "ties"),
            "WITH TIES is not supported. Use QUALIFY rank() OVER (…) <= n.",
            List.of("with", "rollup"),
            "WITH ROLLUP is not supported. Write GROUP BY ROLLUP (…).",
            List.of("*", "rename"),
            "RENAME is not supported. Use EXCLUDE and AS.",
            List.of("glob", "'"),
            "GLOB is not supported. Use LIKE.",
            List.of("%", ""),
            "a limit in per cent is not supported");

    private static final Set<String> VERBS =
            Set.of("select", "from", "with", "values", "(", "create", "drop", "insert", "update", "delete");

    private static final int MOST_REMEMBERED = 32;

    /** One statement is read for the editor's check, for the columns that it needs, for its trial and for its run. */
    private static final Map<Place, Command> LATEST = new ConcurrentHashMap<>();

    /** Statements that differ only in their names and values, as those of a loop do, are one to the library. */
    private static final Map<String, Statement> SHAPES = new ConcurrentHashMap<>();

    private SqlParser() {}

    /** Where the statements of a stretch of SQL are, without their semicolons. */
    public static List<Place> statements(Place sql) {
        Parser.limitLength(sql.text());
        List<Place> statements = new ArrayList<>();
        Place open = null;
        for (Token token : tokens(sql)) {
            if (!token.is(";") && token.kind() != Kind.END) {
                open = open == null ? token.place() : open.to(token.place());
            } else if (open != null) {
                statements.add(open);
                open = null;
            }
        }
        return statements;
    }

    public static Command parse(Place statement) {
        if (LATEST.size() > MOST_REMEMBERED) {
            LATEST.clear();
        }
        return LATEST.computeIfAbsent(statement, SqlParser::read);
    }

    private static Command read(Place statement) {
        Words words = new Words(tokens(statement));
        Respelling respelling = new Respelling(words);
        refuseByName(words, respelling);
        Statement parsed;
        try {
            parsed = shapeOf(respelling.text());
        } catch (ParseException e) {
            throw explained(e, words, respelling);
        }
        Command command = new CommandReader(words, new QueryReader(words, respelling)).read(parsed);
        respelling.requireAllRead();
        return command;
    }

    private static Statement shapeOf(String respelled) throws ParseException {
        Statement shape = SHAPES.get(respelled);
        if (shape == null) {
            shape = CCJSqlParserUtil.newParser(respelled)
                    .withAllowComplexParsing(true)
                    .Statement();
            if (SHAPES.size() > MOST_REMEMBERED) {
                SHAPES.clear();
            }
            SHAPES.put(respelled, shape);
        }
        return shape;
    }

    private static List<Token> tokens(Place sql) {
        return SqlLexer.tokens(sql.text()).stream()
                .filter(token -> token.kind() != Kind.COMMENT)
                .map(token -> new Token(
                        token.kind(),
                        token.value(),
                        new Place(
                                sql.script(),
                                sql.start() + token.place().start(),
                                sql.start() + token.place().end())))
                .toList();
    }

    private static void refuseByName(Words words, Respelling respelling) {
        if (!VERBS.contains(words.word(0))) {
            throw unknownVerb(words);
        }
        for (int at = 0; at < words.size(); at++) {
            String reason = respelling.isKeyword(at) ? REFUSED.get(words.word(at)) : null;
            reason = reason == null ? REFUSED_PHRASES.get(List.of(words.word(at), words.word(at + 1))) : reason;
            if (words.get(at).kind() == Kind.STRING && words.get(at + 1).kind() == Kind.STRING) {
                reason = "another text follows this one. Put a comma or || between them.";
            }
            if (reason != null) {
                throw Words.error(reason, words.get(at).place());
            }
        }
    }

    private static QueryException unknownVerb(Words words) {
        String verb = words.get(0).place().summary();
        String advice = switch (words.word(0)) {
            case "copy", "export" -> WRITE;
            case "attach", "install", "load" -> CONNECT;
            case "describe", "desc", "summarize", "show" -> " For a table's columns, use summary(table).";
            case "explain" -> " The profiler, and furrow query --profile, show how a query ran.";
            case "alter" -> " Use CREATE OR REPLACE TABLE … AS.";
            default -> Spelling.suggest(words.word(0), VERBS.stream().sorted().toList());
        };
        return Words.error(
                words.is(1, "[", "<")
                        ? "this is not SQL, but the bracket language"
                        : "a statement that begins with " + verb.toUpperCase(Locale.ROOT) + " is not supported."
                                + advice,
                words.get(0).place());
    }

    private static QueryException explained(ParseException failure, Words words, Respelling respelling) {
        var found = failure.currentToken == null ? null : failure.currentToken.next;
        if (found == null) {
            return Words.error("this statement cannot be read", words.whole());
        }
        int at = respelling.tokenAt(found.beginColumn);
        Token last = words.get(words.size() - 1);
        if (found.kind == CCJSqlParserConstants.EOF
                || (at == words.size() - 1 && (last.kind() == Kind.OPERATOR || last.kind() == Kind.KEYWORD))) {
            return Words.error("something must follow `" + last.place().summary() + "`", last.place());
        }
        Token token = words.get(at);
        String advice = words.is(at, "=", "<>", "!=", "<", "<=", ">", ">=", "in", "like", "ilike", "between")
                        && at + 1 < words.size()
                ? " To compare or test the result of another test, put that between parentheses."
                : token.kind() == Kind.KEYWORD && words.is(at - 1, "select", ",", "by", "where", "(")
                        ? " As a name, it goes between double quotes."
                        : token.kind() == Kind.NAME && words.get(at - 1).kind() == Kind.NAME
                                ? " Is a comma missing, or a keyword misspelt? A name with spaces goes between double quotes."
                                : " Something is missing or misplaced here, or just after it.";
        return Words.error("`" + token.place().summary() + "` does not fit here." + advice, token.place());
    }
}
