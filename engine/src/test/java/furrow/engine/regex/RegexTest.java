package furrow.engine.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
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
            "{,1}",
            "{01}",
            "{1,02}",
            "[а-я]",
            "\\w",
            "(a+)",
            "(.*)",
            "(b)?",
            "+?",
            "😀",
            "[^é]");

    private static final int[] LETTERS =
            "aabbB1 .-]}[k\n\"<#~&@{éÉжЖ\u212A😀\u0301".codePoints().toArray();

    private final Random random = new Random(5);
    private final Monitor monitor = new Monitor("");

    @Test
    void everyEngineFindsWhatRe2Finds() {
        int translated = 0;
        for (int round = 0; round < 6000; round++) {
            String source = random.ints(1 + random.nextInt(6), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            boolean ignoreCase = random.nextInt(4) == 0;
            boolean perl = random.nextBoolean();
            Program program;
            try {
                program = Dialect.compile(source, ignoreCase, false, perl);
            } catch (FurrowException e) {
                continue;
            }
            translated += Translation.of(program.plain()) == null ? 0 : 1;
            Regex regex = warm(new Regex(source, ignoreCase, false, perl));
            compare(regex, program, texts(LETTERS.length));
            compare(regex, program, texts(LETTERS.length - 7));
        }
        assertThat(translated).isGreaterThan(1000);
    }

    @Test
    void aPatternWithTooManyStatesIsLeftToRe2() {
        assertThat(Translation.of(Pattern.compile("a.{30}$")).forSearching()).isNull();
        assertThat(Translation.of(Pattern.compile("^[a-f]{3}\\d+ (north|east)|x$"))
                        .forSearching())
                .isNotNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a*)a*a*a*a*a*a*a*b", "a*b|c", "a*b"})
    void aTextThatWouldTakeAgesIsLeftToRe2(String source) {
        TextBuffer texts = new TextBuffer();
        texts.add("a".repeat(300_000) + " aab");
        compare(new Regex(source, false, false, false), Dialect.compile(source, false, false, false), texts);
    }

    @Test
    void aVeryLargePatternIsLeftToRe2() {
        String words = IntStream.range(0, 10_000).mapToObj(k -> "w" + k + "x").collect(Collectors.joining("|"));
        for (String source : List.of(words, "a?".repeat(3000), "(a?){1000}|q")) {
            assertThat(Translation.of(Pattern.compile(source))).isNull();
        }
    }

    /** Shows it enough text to have it translated. */
    private Regex warm(Regex regex) {
        TextBuffer texts = new TextBuffer();
        texts.add(new byte[1 << 14], 0, 1 << 14);
        regex.finder(texts, false, monitor);
        return regex;
    }

    private TextBuffer texts(int letters) {
        TextBuffer texts = new TextBuffer();
        for (int row = 0; row < 23; row++) {
            texts.add(random.ints(random.nextInt(7), 0, letters)
                    .mapToObj(k -> Character.toString(LETTERS[k]))
                    .collect(Collectors.joining()));
        }
        return texts;
    }

    private void compare(Regex regex, Program program, TextBuffer texts) {
        Pattern pattern = program.plain();
        long[] found = new long[texts.size()];
        regex.findIn(texts, found, monitor);
        for (int groups : new int[] {0, pattern.groupCount()}) {
            Finder finder = regex.finder(texts, groups > 0, monitor);
            for (int row = 0; row < texts.size(); row++) {
                String text = texts.string(row);
                if (program.guardedFor(text) != null) {
                    continue;
                }
                int origin = texts.start(row);
                IntUnaryOperator place =
                        at -> at < 0 ? -1 : origin + text.substring(0, at).getBytes(UTF_8).length;
                int from = text.offsetByCodePoints(
                        0, random.nextInt(Math.min(3, text.codePointCount(0, text.length()) + 1)));
                Matcher matcher = pattern.matcher(text);
                finder.enter(row);
                List<Object> expected = new ArrayList<>(List.of(matcher.find(), matcher.find(from)));
                List<Object> actual = new ArrayList<>(List.of(found[row] == 1, finder.find(place.applyAsInt(from))));
                for (int group = 0;
                        group <= groups
                                && expected.get(1).equals(true)
                                && actual.get(1).equals(true);
                        group++) {
                    expected.add(List.of(place.applyAsInt(matcher.start(group)), place.applyAsInt(matcher.end(group))));
                    actual.add(List.of(finder.start(group), finder.end(group)));
                }
                assertThat(actual)
                        .as("%s with flags %d in %.20s from %d", pattern.pattern(), pattern.flags(), text, from)
                        .isEqualTo(expected);
            }
        }
    }
}
