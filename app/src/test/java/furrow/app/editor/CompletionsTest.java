package furrow.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.FunctionHelp;
import furrow.engine.Variable;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompletionsTest {
    private static final Completions.Vocabulary WORDS = new Completions.Vocabulary(
            List.of(
                    new Variable("trades", "table", 9, List.of("price", "size", "sale date")),
                    new Variable(
                            "quotes",
                            "table",
                            9,
                            List.of("spread", "user"),
                            List.of("user.age", "user.home", "user.home.city")),
                    new Variable("start", "date", 1, List.of())),
            "trades",
            List.of(new FunctionHelp("sum", "sum(x)", "Adds up.", "aggregates")));

    @Test
    void columnsComeFromTheTableInScope() {
        assertThat(typed("s")).containsExactly("size", "`sale date`", "start", "sum(");
        assertThat(typed("quotes[s")).containsExactly("spread", "start", "sum(");
        assertThat(typed("quotes[x > 1][, mean(sp")).containsExactly("spread");
        assertThat(typed("quotes$sp")).containsExactly("spread");
        assertThat(typed("DT[`sale d")).containsExactly("`sale date`");
        assertThat(typed("quotes[user.h")).containsExactly("user.home", "user.home.city");
        assertThat(typed("QU")).containsExactly("quotes");
    }

    @Test
    void nothingIsOfferedInTextsCommentsOrAfterAFinishedWord() {
        assertThat(Stream.of("", "\"s", "# s", "size", "size ", "DT[, .", "1").map(CompletionsTest::typed))
                .allMatch(List::isEmpty);
    }

    @Test
    void bracketsInTextsDoNotCount() {
        assertThat(Brackets.pairAt(Lexer.tokens("f(\")\", x[1])"), 12)).containsExactly(1, 11);
        assertThat(Brackets.pairAt(Lexer.tokens("f(]"), 3)).isEmpty();
    }

    @Test
    void anyTextCanBeStyledAndCompletedAtAnyPlace() {
        SplittableRandom random = new SplittableRandom(3);
        String alphabet = "ab.`\"'#\n ([{}])$,1e%<-\\é";
        for (int trial = 0; trial < 5000; trial++) {
            String script = random.ints(random.nextInt(12), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            List<Token> tokens = Lexer.tokens(script);
            int caret = random.nextInt(script.length() + 1);
            Place error = new Place(script, caret, random.nextInt(caret, script.length() + 1));

            assertThat(Highlighter.styles(tokens, Brackets.pairAt(tokens, caret), error, List.of())
                            .length())
                    .isEqualTo(script.length());
            assertThat(Completions.at(tokens, caret, WORDS, true).start()).isBetween(0, caret);
        }
    }

    private static List<String> typed(String script) {
        return Completions.at(Lexer.tokens(script), script.length(), WORDS, false).choices().stream()
                .map(Completions.Completion::text)
                .toList();
    }
}
