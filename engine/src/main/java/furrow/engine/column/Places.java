package furrow.engine.column;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.simd.Words;
import org.jspecify.annotations.Nullable;

/**
 * Doubles with few decimal places, as most in files have, are stored as counts of their last place. Dividing such a count gives
 * the double back to the last bit, and the counts are equal and ordered as the doubles are.
 */
public final class Places {
    /** Stands for the places of doubles that have too many. */
    public static final int MANY = 10;

    /** Far enough below 2^53 for a product to round to the right count. */
    private static final double GREATEST_COUNT = 0x1p48;

    private Places() {}

    /** The fewest places that give all these bits back, or {@link #MANY}. NaN, infinity and -0 have none that do. */
    public static int of(long[] doubles, int size) {
        int places = 0;
        for (int at = 0; places < MANY && (at = firstMisfit(doubles, at, size, factor(places))) < size; ) {
            places++;
        }
        return places;
    }

    private static int firstMisfit(long[] doubles, int from, int to, double factor) {
        for (int i = from; i < to; i++) {
            if (doubleToRawLongBits((double) count(doubles[i], factor) / factor) != doubles[i]) {
                return i;
            }
        }
        return to;
    }

    /** The bounds of the counts of some doubles that have at most so many places; null if they are too large to count. */
    public static @Nullable Bounds counted(Bounds doubles, int places) {
        if (doubles.isEmpty()) {
            return doubles;
        }
        double factor = factor(places);
        long min = count(Bounds.ordered(doubles.min()), factor);
        long max = count(Bounds.ordered(doubles.max()), factor);
        return Math.max(-(double) min, (double) max) < GREATEST_COUNT ? new Bounds(min, max, doubles.missing()) : null;
    }

    /** Replaces the bits of doubles by their counts. */
    public static void toCounts(long[] values, int size, int places) {
        double factor = factor(places);
        for (int i = 0; i < size; i++) {
            values[i] = count(values[i], factor);
        }
    }

    /** Replaces counts by the bits of their doubles. On a batch, {@link #toDoubles} is quicker. */
    public static void toBits(long[] values, int size, int places) {
        for (int i = 0; i < size; i++) {
            values[i] = toBits(values[i], places);
        }
    }

    public static long toBits(long count, int places) {
        return doubleToRawLongBits((double) count / factor(places));
    }

    /** The doubles of a batch of counts, which are below 2^53 if they have any places. */
    public static void toDoubles(Batch counts, double[] doubles, int places) {
        if (places == 0) {
            convert(counts.values, doubles, counts.size);
        } else {
            divide(counts.values, factor(places), doubles, counts.size);
        }
    }

    /** The least count whose double is at least this one, which is given as {@link Bounds#ordered} bits. */
    public static long firstReaching(long ordered, int places) {
        long low = (long) -GREATEST_COUNT;
        for (long high = -low; low < high; ) {
            long middle = (low + high) >> 1;
            if (Bounds.ordered(toBits(middle, places)) < ordered) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static void convert(long[] counts, double[] doubles, int size) {
        for (int i = 0; i < size; i++) {
            doubles[i] = (double) counts[i];
        }
    }

    private static void divide(long[] counts, double factor, double[] doubles, int size) {
        for (int i = 0; i < size; i++) {
            doubles[i] = (double) counts[i] / factor;
        }
    }

    private static long count(long bits, double factor) {
        return (long) Math.rint(longBitsToDouble(bits) * factor);
    }

    static double factor(int places) {
        return (double) Words.powerOfTen(places);
    }
}
