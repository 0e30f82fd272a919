package furrow.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class StructureMasksTest {
    @Test
    void masksAgreeWithAPlainLoop() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int words = 1 + random.nextInt(600);
            byte[] text = new byte[64 * words];
            long[] separators = new long[words];
            long[] events = new long[words];
            boolean ascii = true;
            for (int i = 0; i < text.length; i++) {
                text[i] = (byte) random.nextInt(round % 2 == 0 ? 128 : 256);
                separators[i / 64] |= text[i] == ';' || text[i] == '"' ? 1L << i : 0;
                events[i / 64] |= text[i] == '"' || text[i] == '\n' || text[i] == '\r' ? 1L << i : 0;
                ascii &= text[i] >= 0;
            }
            long[] foundSeparators = new long[words];
            long[] foundEvents = new long[words];
            StructureMasks masks = new StructureMasks((byte) ';', (byte) '"');
            assertThat(masks.find(text, words, foundSeparators, foundEvents)).isEqualTo(ascii);
            assertThat(foundSeparators).isEqualTo(separators);
            assertThat(foundEvents).isEqualTo(events);
        }
    }

    @Test
    void digitsAgreeWithAPlainLoop() {
        Random random = new Random(2);
        byte[] text = new byte[8];
        for (int round = 0; round < 20_000; round++) {
            int count = 1 + random.nextInt(8);
            long expected = 0;
            for (int i = 0; i < text.length; i++) {
                text[i] = (byte) (random.nextInt(12) == 0 ? random.nextInt(256) : '0' + random.nextInt(10));
                boolean digit = text[i] >= '0' && text[i] <= '9';
                expected = i >= count ? expected : digit && expected >= 0 ? 10 * expected + text[i] - '0' : -1;
            }
            assertThat(Words.digits(Words.at(text, 0), count)).isEqualTo(expected);
        }
    }
}
