package furrow.engine.simd;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MasksTest {
    private static final long[] EDGES = {
        Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, 1, 7, doubleToRawLongBits(Double.NaN), -2, 0x7FF0_0000_0000_0000L
    };
    private static final int WORDS = 8;

    private final Random random = new Random(1);
    private final Masks masks = new Masks(64 * WORDS);

    @Test
    void comparisonsMatchPlainLoops() {
        // Enough rounds for the compiled, vectorized loops to take over.
        for (int round = 0; round < 3000; round++) {
            long[] x = values();
            long[] y = values();
            long low = Math.min(x[0], y[0]);
            long high = Math.max(x[0], y[0]);
            check(mask -> masks.within(x, WORDS, low, high, mask), row -> x[row] >= low && x[row] <= high);
            check(mask -> masks.less(x, y, WORDS, mask), row -> x[row] < y[row]);
            check(mask -> masks.equal(x, y, WORDS, mask), row -> x[row] == y[row]);
            check(mask -> masks.notANumber(x, WORDS, mask), row -> Double.isNaN(longBitsToDouble(x[row])));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void rangesOfNarrowValuesMatchPlainLoops(int width) {
        int shift = Long.SIZE - Byte.SIZE * width;
        for (int round = 0; round < 3000; round++) {
            long[] x = LongStream.of(values()).map(value -> value >> shift).toArray();
            long[] packed = new long[x.length];
            for (int row = 0; row < x.length; row++) {
                packed[row * width / Long.BYTES] |= x[row] << shift >>> shift << (Byte.SIZE * width * row);
            }
            long low = Math.min(x[0], x[1]);
            long high = Math.max(x[0], x[1]);
            check(
                    mask -> masks.narrowWithin(packed, width, WORDS, low, high, mask),
                    row -> x[row] >= low && x[row] <= high);
        }
    }

    @Test
    void fillingChangesJustTheRowsOfTheMask() {
        for (int round = 0; round < 3000; round++) {
            long[] mask = values();
            long[] before = values();
            long[] after = before.clone();
            masks.fill(mask, WORDS, round, after);
            for (int row = 0; row < before.length; row++) {
                before[row] = (mask[row / 64] >>> row & 1) == 0 ? before[row] : round;
            }
            assertThat(after).isEqualTo(before);
        }
    }

    @Test
    void expandingAMaskInPlaceGivesItsBits() {
        for (int round = 0; round < 3000; round++) {
            long[] mask = values();
            long[] bits = mask.clone();
            masks.expand(bits, WORDS, bits);
            assertThat(bits)
                    .isEqualTo(IntStream.range(0, bits.length)
                            .mapToLong(row -> mask[row / 64] >>> row & 1)
                            .toArray());
        }
    }

    private long[] values() {
        return LongStream.generate(() -> random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong())
                .limit(64 * WORDS)
                .toArray();
    }

    private static void check(Consumer<long[]> vectorized, IntPredicate plain) {
        long[] actual = new long[WORDS];
        long[] expected = new long[WORDS];
        vectorized.accept(actual);
        IntStream.range(0, 64 * WORDS).filter(plain).forEach(row -> expected[row / 64] |= 1L << row);
        assertThat(actual).isEqualTo(expected);
    }
}
