package furrow.engine.simd;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Comparisons that give one bit a row. Each works on whole words of 64 rows, so the arrays must be that long, and
 * the bits past the last row are arbitrary.
 */
public final class Masks {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private Masks() {}

    /** Sets the bits of the values from {@code low} to {@code high}, where {@code low <= high}. */
    public static void within(long[] values, int words, long low, long high, long[] mask) {
        // Shifting the range to start at the least long turns two comparisons into one.
        long shift = Long.MIN_VALUE - low;
        for (int word = 0; word < words; word++) {
            mask[word] = atMost(values, 64 * word, shift, high + shift);
        }
    }

    /** Sets the bits of the rows where left is less than right. */
    public static void less(long[] left, long[] right, int words, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = less(left, right, 64 * word);
        }
    }

    /** Sets the bits of the rows where left equals right. */
    public static void equal(long[] left, long[] right, int words, long[] mask) {
        for (int word = 0; word < words; word++) {
            mask[word] = equal(left, right, 64 * word);
        }
    }

    /** Sets the bits of the rows that hold the bits of a NaN, and tells whether there may be any. */
    public static boolean notANumber(long[] doubles, int words, long[] mask) {
        long any = 0;
        for (int word = 0; word < words; word++) {
            mask[word] = notANumber(doubles, 64 * word);
            any |= mask[word];
        }
        return any != 0;
    }

    // One word a method: a method that is called often is compiled early, and interpreted vectors are very slow.

    private static long atMost(long[] values, int from, long shift, long limit) {
        long bits = 0;
        for (int lane = 0; lane < 64; lane += LANES) {
            bits |= load(values, from + lane)
                            .add(shift)
                            .compare(VectorOperators.LE, limit)
                            .toLong()
                    << lane;
        }
        return bits;
    }

    private static long less(long[] left, long[] right, int from) {
        long bits = 0;
        for (int lane = 0; lane < 64; lane += LANES) {
            bits |= load(left, from + lane).lt(load(right, from + lane)).toLong() << lane;
        }
        return bits;
    }

    private static long equal(long[] left, long[] right, int from) {
        long bits = 0;
        for (int lane = 0; lane < 64; lane += LANES) {
            bits |= load(left, from + lane).eq(load(right, from + lane)).toLong() << lane;
        }
        return bits;
    }

    private static long notANumber(long[] doubles, int from) {
        long bits = 0;
        for (int lane = 0; lane < 64; lane += LANES) {
            LongVector magnitude = load(doubles, from + lane).and(Long.MAX_VALUE);
            bits |= magnitude
                            .compare(VectorOperators.GT, 0x7FF0_0000_0000_0000L)
                            .toLong()
                    << lane;
        }
        return bits;
    }

    private static LongVector load(long[] values, int at) {
        return LongVector.fromArray(SPECIES, values, at);
    }
}
