package furrow.engine.simd;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void spellsEveryNumberOfFourDigitsInBothHalves() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] bytes = new byte[8];
        for (int half = 0; half < 10_000; half++) {
            for (int number : new int[] {half, half * 10_000, half * 10_000 + 9_999, random.nextInt(100_000_000)}) {
                Words.put(bytes, 0, Words.spell(number));
                assertThat(new String(bytes, US_ASCII))
                        .isEqualTo(Integer.toString(100_000_000 + number).substring(1));
            }
        }
    }

    @Test
    void searchesAsAPlainLoopDoes() {
        SplittableRandom random = new SplittableRandom(2);
        byte[] bytes = new byte[48];
        for (int round = 0; round < 5000; round++) {
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (random.nextInt(10) == 0 ? random.nextInt(256) : 'a');
            }
            int from = random.nextInt(20);
            int to = from + random.nextInt(20);
            int first = IntStream.range(from, to)
                    .filter(i -> (bytes[i] & 0xFF) < ' ' || bytes[i] == '"' || bytes[i] == ';')
                    .findFirst()
                    .orElse(to);
            assertThat(Words.findControlOr(bytes, from, to, '"', ';')).isEqualTo(first);
            assertThat(Words.isAscii(bytes, from, to))
                    .isEqualTo(IntStream.range(from, to).allMatch(i -> bytes[i] >= 0));
        }
    }

    @Test
    void droppingAsciiKeepsTextValidOrInvalid() {
        Random draws = new Random(4);
        int valid = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] text = draws.ints(6, 0, 12)
                    .mapToObj(k -> k < 3 ? List.of("é", "€", "😀").get(k) : "a".repeat(2 * k - 5))
                    .collect(Collectors.joining())
                    .getBytes(UTF_8);
            for (int harm = draws.nextInt(3); harm > 0; harm--) {
                text[draws.nextInt(text.length)] =
                        (byte) List.of(0x61, 0xA9, 0xC3).get(draws.nextInt(3)).intValue();
            }
            byte[] kept = new byte[text.length + 8];
            boolean sound = !new String(text, UTF_8).contains("\uFFFD");
            assertThat(!new String(kept, 0, Words.dropAscii(text, 0, text.length, kept), UTF_8).contains("\uFFFD"))
                    .isEqualTo(sound);
            valid += sound ? 1 : 0;
        }
        assertThat(valid).isBetween(5000, 15_000);
    }
}
