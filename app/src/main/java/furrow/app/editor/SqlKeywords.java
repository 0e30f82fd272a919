package furrow.app.editor;

import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** SQL's words, as the editor offers and colours them. */
final class SqlKeywords {
    static final List<String> STARTING = phrases("SELECT,WITH,FROM,VALUES,CREATE TABLE,CREATE VIEW,CREATE OR REPLACE,"
            + "DROP TABLE,DROP VIEW,UPDATE,DELETE FROM,INSERT INTO");
    /** Those that stand where a value could. */
    static final List<String> OPENING = phrases(
            "SELECT,DISTINCT,CASE,WHEN,CAST,TRY_CAST,NOT,NULL,TRUE,FALSE,EXISTS,"
                    + "INTERVAL,ALL,FROM,JOIN,BY,PARTITION BY,ORDER BY,ROLLUP,CUBE,GROUPING SETS,UNBOUNDED,CURRENT ROW,VALUES,WHERE");
    /** Those that follow a value or a table. */
    static final List<String> JOINING =
            phrases("FROM,WHERE,GROUP BY,ORDER BY,HAVING,LIMIT,OFFSET,QUALIFY,WINDOW,AS,AND,"
                    + "OR,NOT,IN,IS NULL,IS NOT NULL,BETWEEN,LIKE,ILIKE,WHEN,THEN,ELSE,END,JOIN,LEFT JOIN,RIGHT JOIN,FULL JOIN,"
                    + "INNER JOIN,CROSS JOIN,ASOF JOIN,SEMI JOIN,ANTI JOIN,ON,USING,UNION,UNION ALL,INTERSECT,EXCEPT,DESC,ASC,"
                    + "NULLS FIRST,NULLS LAST,OVER,FILTER,EXCLUDE,ROWS BETWEEN,RANGE BETWEEN,PRECEDING,FOLLOWING,IGNORE NULLS,"
                    + "SET,VALUES,SELECT");

    /** A word that is also a fine name is a keyword only beside certain others. The two are matched with a space between. */
    private static final Pattern FIRST_OF_TWO = Pattern.compile(
            "(?:update|drop|set|view|interval|nulls|ignore|unbounded|grouping) [\\w'].*|(?:date|time|timestamp(?:tz)?) '.*"
                    + "|(?:over|filter|values|exclude|rollup|cube|sets) \\(|over \\w+|delete from|insert into|partition by"
                    + "|(?:rows|range) (?:between|unbounded)|current row|if (?:not|exists)");

    private static final Pattern SECOND_OF_TWO =
            Pattern.compile("nulls (?:first|last)|or replace|current row|ignore nulls|\\w+ (?:preceding|following)");

    private SqlKeywords() {}

    /** The tokens, with the keywords that are not reserved marked as keywords too. */
    static List<Token> marked(List<Token> tokens) {
        List<Token> marked = new ArrayList<>(tokens);
        for (int at = 0; at + 1 < tokens.size(); at++) {
            String pair = start(tokens.get(at)) + " " + start(tokens.get(at + 1));
            int keyword = FIRST_OF_TWO.matcher(pair).matches() ? at : -1;
            mark(marked, keyword);
            mark(marked, SECOND_OF_TWO.matcher(pair).matches() ? at + 1 : -1);
        }
        return marked;
    }

    private static void mark(List<Token> tokens, int at) {
        if (at >= 0 && tokens.get(at).kind() == Kind.NAME) {
            tokens.set(
                    at,
                    new Token(
                            Kind.KEYWORD, start(tokens.get(at)), tokens.get(at).place()));
        }
    }

    private static String start(Token token) {
        return token.kind() == Kind.STRING ? "'" : token.place().text().toLowerCase(Locale.ROOT);
    }

    private static List<String> phrases(String all) {
        return List.of(all.split(","));
    }
}
