package furrow.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.text.Code;
import furrow.app.text.LanguageGuess;
import furrow.engine.FunctionHelp;
import furrow.engine.StatementPlaces;
import furrow.engine.Variable;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Secrets;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqlEditingTest {
    private static final Completions.Vocabulary WORDS = new Completions.Vocabulary(
            List.of(
                    new Variable("trades", "table", 9, List.of("price", "Size", "sale date", "order")),
                    new Variable(
                            "Quotes",
                            "table",
                            9,
                            List.of("spread"),
                            List.of("spread.bid", "spread.ask", "spread.ask.venue")),
                    new Variable("start", "date", 1, List.of())),
            "trades",
            List.of(new FunctionHelp("sum", "sum(x)", "Adds up.", "aggregates")));

    @Test
    void theLanguageIsToldFromTheStartOfAScript() {
        assertThat(List.of(
                        "select a",
                        "SELECT\n  a",
                        "select * from t",
                        "SELECT *",
                        "-- top ten\n",
                        "/* x */ select 1",
                        "--x\nFROM t",
                        "with a as (",
                        "FROM trades",
                        "from 'a.csv'",
                        "from \"my t",
                        "((SELECT 1))",
                        "from(select 1)",
                        "SELECT(1)",
                        "select -1",
                        "values (1)",
                        "drop table t",
                        "UPDATE t",
                        "SELCT a FROM t",
                        "\uFEFFselect $limit"))
                .allSatisfy(script ->
                        assertThat(LanguageGuess.of(script)).as(script).contains(Language.SQL));
        assertThat(List.of(
                        "select <- 1",
                        "select = 2",
                        "from > 3",
                        "from * 2",
                        "select * 2",
                        "select - 1",
                        "from[1]",
                        "from$a",
                        "from %in% x",
                        "with(DT, x)",
                        "select(x)",
                        "table(DT$a)",
                        "copy(DT)",
                        "set.seed(1)",
                        "merge(a, b)",
                        "# select a from t",
                        "(from + 1)",
                        "trades",
                        "price > 100",
                        "sql(\"select 1 from t\")",
                        "for (i in 1:3) i",
                        "x\nfrom"))
                .allSatisfy(script ->
                        assertThat(LanguageGuess.of(script)).as(script).contains(Language.BRACKETS));
        assertThat(List.of("", " ", "(", "sel", "from", "SELECT ", "-"))
                .allMatch(script -> LanguageGuess.of(script).isEmpty());
    }

    @Test
    void aChosenLanguageStaysUntilTheTextLooksLikeAnother() {
        Buffer buffer = new Buffer();
        buffer.text().set("select a");
        assertThat(buffer.language().get()).isEqualTo(Language.SQL);
        buffer.choose(Language.BRACKETS);
        buffer.text().set("select ab");
        assertThat(buffer.language().get()).isEqualTo(Language.BRACKETS);
        Stream.of("", "from t", "", "s").forEach(buffer.text()::set);
        assertThat(buffer.language().get()).isEqualTo(Language.SQL);
        buffer.text().set("size > 1");
        assertThat(buffer.language().get()).isEqualTo(Language.BRACKETS);
    }

    @Test
    void namesAreCompletedFromTheTablesOfTheStatement() {
        assertThat(offered("SELECT s|")).containsExactly("Size", "\"sale date\"", "sum(");
        assertThat(offered("SELECT spread.a| FROM quotes")).containsExactly("ask");
        assertThat(offered("SELECT s| FROM quotes")).containsExactly("spread", "sum(");
        assertThat(offered("FROM quotes; SELECT si| FROM dt; FROM quotes")).containsExactly("Size");
        assertThat(offered("SELECT q.| FROM trades t JOIN quotes AS Q")).containsExactly("spread");
        assertThat(offered("SELECT t.o| FROM quotes q, trades t")).containsExactly("\"order\"");
        assertThat(offered("SELECT \"sale d| FROM trades")).containsExactly("\"sale date\"");
        assertThat(offered("SELECT extract(year FROM pr|) FROM trades")).containsExactly("price");
        assertThat(offered("WITH quick AS (SELECT 1) SELECT * FROM q|")).containsExactly("quick", "Quotes");
        assertThat(offered("SELECT b.s| FROM (SELECT spread AS slack FROM quotes) b"))
                .containsExactly("spread", "slack");
        assertThat(offered("UPDATE quotes SET sp|")).containsExactly("spread");
        assertThat(offered("SELECT $s|")).containsExactly("$start");
        assertThat(offered("sel|")).containsExactly("select");
        assertThat(offered("SELECT * FROM trades GR|")).containsExactly("GROUP BY");
    }

    @Test
    void nothingIsOfferedWhereEnterShouldBeginALine() {
        assertThat(Stream.of(
                                "SELECT * FROM trades t|",
                                "SELECT size|",
                                "SELECT 1 AS s|",
                                "SELECT 's|",
                                "SELECT 1 -- s|",
                                "SELECT 1.|",
                                "SELECT price, |",
                                "SELECT * FROM|",
                                "SELECT \"sale date\"|")
                        .map(SqlEditingTest::offered))
                .allMatch(List::isEmpty);
    }

    @Test
    void anyTextCanBeReadAtAnyPlace() {
        Random random = new Random(5);
        List<String> pieces = List.of(
                "select", "from", "as", "t", "é", " ", " ", "\n", ".", ",", ";", "(", ")", "\"", "'", "--", "/*", "*",
                "$", "1", "#");
        for (int trial = 0; trial < 3000; trial++) {
            String script = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            List<Token> tokens = SqlKeywords.marked(SqlLexer.tokens(script));
            int caret = random.nextInt(script.length() + 1);

            assertThat(Highlighter.styles(tokens, List.of(), null, List.of()).length())
                    .isEqualTo(script.length());
            assertThat(SqlCompletions.at(tokens, caret, WORDS, true).start())
                    .as(script)
                    .isBetween(0, caret);
            assertThat(LanguageGuess.of(script)).isEqualTo(LanguageGuess.of(" " + script));
        }
    }

    @Test
    void theStatementAtTheCaretIsTheOneThatItIsInOrAfter() {
        assertThat(Stream.of("SELECT ';' |; FROM b", "|\nSELECT ';'; FROM b", "SELECT ';';|\nFROM b")
                        .map(marked -> statement(Language.SQL, marked)))
                .containsOnly("SELECT ';'");
        assertThat(statement(Language.SQL, "FROM a;\n|  FROM b -- last")).isEqualTo("FROM b");
        assertThat(statement(Language.BRACKETS, "a <- 1\nb <- a +|\n 2\nb")).isEqualTo("b <- a +\n 2");
    }

    @Test
    void linesBecomeCommentsAndScriptsAreJoined() {
        Code sql = new Code(Language.SQL, "SELECT a\n\n  -- b\n  FROM t -- all");
        assertThat(LineComments.toggled(sql)).isEqualTo("-- SELECT a\n\n--   -- b\n--   FROM t -- all");
        assertThat(LineComments.toggled(sql.withText(LineComments.toggled(sql))))
                .isEqualTo(sql.text());
        assertThat(LineComments.toggled(Code.brackets("x"))).isEqualTo("# x");
        assertThat(sql.followedBy("FROM u").text()).endsWith("FROM t; -- all\nFROM u");
    }

    @Test
    void passwordsAreLeftOutOfWhatIsStoredAndDataIsNot() {
        assertThat(Stream.of(
                                "ATTACH 'postgres://me:hunter2@db/shop' AS shop",
                                "attach 'dbname=shop password=hunter2' (TYPE postgres)",
                                "CREATE OR REPLACE SECRET (TYPE s3, SECRET 'hunter2')",
                                "FROM t; ALTER USER me WITH PASSWORD 'hunter2",
                                "CREATE USER me IDENTIFIED BY 'hunter2'",
                                "SELECT * FROM 'postgresql://me:hunter2@db/shop'",
                                "-- from mysql://me:hunter2@db\nSELECT 1",
                                "SET s3_secret_access_key = 'hunter2'")
                        .map(Secrets::hide))
                .noneMatch(stored -> stored.contains("hunter2"));
        assertThat(List.of(
                        "SELECT * FROM users WHERE password = 'hunter2' -- isn't it",
                        "UPDATE users SET password = 'x', token = 'y'"))
                .allMatch(script -> Secrets.hide(script).equals(script));
    }

    private static String statement(Language language, String marked) {
        return StatementPlaces.around(language, marked.replace("|", ""), marked.indexOf('|'))
                .text();
    }

    private static List<String> offered(String marked) {
        return SqlCompletions.at(SqlLexer.tokens(marked.replace("|", "")), marked.indexOf('|'), WORDS, false)
                .choices()
                .stream()
                .map(Completions.Completion::text)
                .toList();
    }
}
