package furrow.engine.function;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AutomatonTest {
    private static final List<String> PIECES = List.of(
            "a",
            "b",
            "B",
            "1",
            " ",
            ".",
            "-",
            "]",
            "}",
            "é",
            "K",
            "\"",
            "<",
            "#",
            "~",
            "&",
            "@",
            "\\.",
            "\\d",
            "\\W",
            "\\s",
            "\\b",
            "\\pL",
            "\\x61",
            "[ab]",
            "[^a]",
            "[]a]",
            "[^]]",
            "[a-c.]",
            "[[:digit:]b]",
            "[\\]]",
            "[[]",
            "(",
            "(",
            "(?:",
            "(?i)",
            ")",
            ")",
            "()",
            "|",
            "|",
            "^",
            "$",
            "*",
            "+",
            "?",
            "*?",
            "{2}",
            "{1,2}",
            "{0,}",
            "{0}",
            "{",
            "{,1}");
    private static final String LETTERS = "aabbB1 .-]}[k\n\"<#~&@{";

    @Test
    void itFindsWhatRe2Finds() {
        Random random = new Random(5);
        int built = 0;
        for (int round = 0; round < 6000; round++) {
            String source = random.ints(1 + random.nextInt(6), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            Pattern pattern;
            try {
                pattern = Pattern.compile(
                        source,
                        (random.nextBoolean() ? Pattern.DOTALL : 0)
                                | (random.nextInt(4) == 0 ? Pattern.CASE_INSENSITIVE : 0));
            } catch (PatternSyntaxException e) {
                continue;
            }
            Automaton automaton = Automaton.of(pattern);
            built += automaton == null ? 0 : 1;
            for (int trial = 0; automaton != null && trial < 60; trial++) {
                String text = random.ints(random.nextInt(5), 0, LETTERS.length())
                        .mapToObj(k -> LETTERS.substring(k, k + 1))
                        .collect(Collectors.joining());
                assertThat(automaton.finds(text.getBytes(US_ASCII), 0, text.length()))
                        .as("%s in %s", source, text)
                        .isEqualTo(pattern.matcher(text).find());
            }
        }
        assertThat(built).isGreaterThan(1000);
    }

    @Test
    void aPatternWithTooManyStatesIsLeftToRe2() {
        assertThat(Automaton.of(Pattern.compile("a.{30}$"))).isNull();
        assertThat(Automaton.of(Pattern.compile("^[a-f]{3}\\d+ (north|east)|x$")))
                .isNotNull();
    }
}
