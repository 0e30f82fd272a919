package furrow.engine.chart;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A range cut into pieces with exact edges, so that a filter on a bin's range keeps just the rows counted in it. */
@Api
public final class Bins {
    private final Range range;
    private final long[] firsts;
    private final long[] lasts;

    private Bins(DataType type, long[] firsts, long last) {
        this.range = new Range(type, firsts[0], last);
        this.firsts = firsts;
        lasts = new long[firsts.length];
        Arrays.setAll(lasts, bin -> bin + 1 < firsts.length ? firsts[bin + 1] - 1 : last);
    }

    /** Bins with round edges that cover a range: at most about {@code most} of them. */
    public static Bins round(Range range, int most, ZoneId zone) {
        long[] edges = Ticks.over(range, most, zone).keys();
        long end = edges[edges.length - 1];
        return end > range.last()
                ? new Bins(range.type(), Arrays.copyOf(edges, edges.length - 1), end - 1)
                : new Bins(range.type(), edges, end);
    }

    /** Equal parts of exactly this range: so many, or fewer if it has fewer values. */
    public static Bins even(Range range, int count) {
        long[] firsts = IntStream.range(0, Math.max(1, count))
                .mapToLong(bin -> range.at((double) bin / Math.max(1, count - 1)))
                .distinct()
                .toArray();
        return new Bins(range.type(), firsts, range.last());
    }

    public int count() {
        return firsts.length;
    }

    /** What all bins cover together. */
    public Range range() {
        return range;
    }

    public Range range(int bin) {
        return new Range(range.type(), firsts[bin], lasts[bin]);
    }

    /** The bin of a value, or {@link #count} if it lies in none. */
    public int of(long key) {
        int found = Arrays.binarySearch(firsts, key);
        return !range.contains(key) ? count() : found >= 0 ? found : -found - 2;
    }

    /** Finds the bin of each key. Missing values and those in no bin get {@link #count}. */
    void locate(Batch keys, int[] bins) {
        if (range.type().isDouble()) {
            guessDoubles(keys.values, keys.size, bins);
        } else {
            guessIntegers(keys.values, keys.size, bins);
        }
        long[] values = keys.values;
        for (int i = 0, size = keys.size; i < size; i++) {
            int bin = bins[i];
            if (values[i] < firsts[bin] || values[i] > lasts[bin]) {
                bins[i] = correct(values[i], bin);
            }
        }
        for (int word = 0; keys.hasMissing && word < keys.words(); word++) {
            for (long bits = keys.missing[word]; bits != 0; bits &= bits - 1) {
                bins[64 * word + Long.numberOfTrailingZeros(bits)] = count();
            }
        }
    }

    /** Guesses are off only by rounding, or because months differ in length, so the bin is near. */
    private int correct(long key, int guess) {
        if (!range.contains(key)) {
            return count();
        }
        int bin = guess;
        while (key < firsts[bin]) {
            bin--;
        }
        while (key > lasts[bin]) {
            bin++;
        }
        return bin;
    }

    private void guessDoubles(long[] keys, int size, int[] bins) {
        int top = count() - 1;
        double origin = longBitsToDouble(Bounds.ordered(firsts[0]));
        double scale = top / (longBitsToDouble(Bounds.ordered(firsts[top])) - origin);
        for (int i = 0; i < size; i++) {
            int guess = (int) ((longBitsToDouble(Bounds.ordered(keys[i])) - origin) * scale);
            bins[i] = Math.max(0, Math.min(top, guess));
        }
    }

    private void guessIntegers(long[] keys, int size, int[] bins) {
        int top = count() - 1;
        long origin = firsts[0];
        long span = firsts[top] - origin;
        int shift = Math.max(0, 32 - Long.numberOfLeadingZeros(span));
        long scale = Math.ceilDiv((long) top << 40, Math.max(1, span >>> shift));
        for (int i = 0; i < size; i++) {
            bins[i] = Math.min(top, (int) ((((keys[i] - origin) >>> shift) * scale) >>> 40));
        }
    }
}
