package furrow.engine.simd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class NeedleTest {
    private final Random random = new Random(1);

    @Test
    void findsWhatAStringFinds() {
        for (int round = 0; round < 20_000; round++) {
            String sought = letters(random.nextInt(round % 10 == 0 ? 12 : 5));
            String text = letters(random.nextInt(round % 500 == 0 ? 50_000 : 200));
            Needle needle =
                    new Needle(sought.getBytes(ISO_8859_1), (text + letters(8)).getBytes(ISO_8859_1), text.length());
            int to = random.nextInt(text.length() + 1);
            int from = random.nextInt(to + 1);
            assertThat(needle.find(from, to)).isEqualTo(text.indexOf(sought, from, to));
            assertThat(needle.find(0, text.length())).isEqualTo(text.indexOf(sought));
        }
    }

    private String letters(int length) {
        StringBuilder letters = new StringBuilder();
        random.ints(length, 0, 5).forEach(k -> letters.append("aaá\0`".charAt(k)));
        return letters.toString();
    }
}
