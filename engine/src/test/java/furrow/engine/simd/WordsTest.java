package furrow.engine.simd;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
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
}
