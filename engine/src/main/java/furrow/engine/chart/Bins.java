package furrow.engine.chart;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A range cut into pieces with exact edges, so that a filter on a bin's range keeps just the rows counted in it. */
@Api
public final class Bins {
    private static final int GUIDE_BITS = 13;
    private static final double ROUNDER = 0x1.8p52;

    private final Range range;
    private final long[] firsts;
    private final long[] lasts;
    // For uneven bins, the bin at even steps of the keys. The keys of doubles rise about as their logarithms do.
    private final int[] guide;
    private final int guideShift;

    private Bins(DataType type, long[] firsts, long last, boolean even) {
        this.range = new Range(type, firsts[0], last);
        this.firsts = firsts;
        lasts = new long[firsts.length];
        Arrays.setAll(lasts, bin -> bin + 1 < firsts.length ? firsts[bin + 1] - 1 : last);
        guideShift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(last - firsts[0]) - GUIDE_BITS);
        guide = new int[even ? 0 : 1 << GUIDE_BITS];
        Arrays.setAll(guide, step -> Math.min(count() - 1, of(firsts[0] + ((long) step << guideShift))));
    }

    /** Bins with round edges that cover a range: at most about {@code most} of them. */
    public static Bins round(Range range, int most, ZoneId zone) {
        return between(Ticks.over(range, most, zone), range, true);
    }

    /** Bins with round edges that cover a scale, about as wide as each other on it. */
    public static Bins round(Scale scale, int most, ZoneId zone) {
        return scale.logarithmic()
                ? between(Ticks.byPowers(scale.range(), most, true), scale.range(), false)
                : round(scale.range(), scale.steps(most), zone);
    }

    /** A bin for each period that a range touches. */
    public static Bins every(Range range, Period period, ZoneId zone) {
        return between(Ticks.every(range, period, zone), range, true);
    }

    /** Equal parts of exactly this scale: so many, or fewer if it has fewer values. */
    public static Bins even(Scale scale, int count) {
        Range range = scale.range();
        long[] firsts = IntStream.range(0, Math.max(1, count))
                .mapToLong(bin ->
                        Math.clamp(scale.at((double) bin / Math.max(1, count - 1)), range.first(), range.last()))
                .distinct()
                .toArray();
        return new Bins(
                range.type(),
                firsts,
                range.last(),
                !scale.logarithmic() && scale.gaps().isEmpty());
    }

    /** Bins that start at some rising values, and end with the last. */
    public static Bins startingAt(DataType type, long[] keys) {
        return new Bins(type, keys, keys[keys.length - 1], false);
    }

    private static Bins between(Ticks ticks, Range range, boolean even) {
        long[] edges = ticks.keys();
        long end = edges[edges.length - 1];
        return end > range.last()
                ? new Bins(range.type(), Arrays.copyOf(edges, edges.length - 1), end - 1, even)
                : new Bins(range.type(), edges, end, even);
    }

    /** These bins, with one more on each side where a wider range goes on. */
    public Bins widenedTo(Range outer) {
        LongStream before = outer.first() < range.first() ? LongStream.of(outer.first()) : LongStream.empty();
        LongStream after = outer.last() > range.last() ? LongStream.of(range.last() + 1) : LongStream.empty();
        long[] all = LongStream.concat(LongStream.concat(before, LongStream.of(firsts)), after)
                .toArray();
        return all.length == count() ? this : new Bins(range.type(), all, Math.max(range.last(), outer.last()), false);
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

    /** Finds the bin of each key. Missing values and those in no bin get {@link #count}, and may lose their keys. */
    void locate(Batch keys, int[] bins) {
        int bin = of(keys.values[0]);
        // Times mostly come in order, and then whole batches lie in one bin.
        if (bin < count() && keys.values[keys.size - 1] <= lasts[bin] && keys.isWithin(firsts[bin], lasts[bin] + 1)) {
            Arrays.fill(bins, 0, keys.size, bin);
        } else if (keys.isWithin(range.first(), range.last() + 1)) {
            locateAll(keys.values, keys.size, bins);
        } else {
            locateSome(keys, bins);
        }
        markMissing(keys, bins, count());
    }

    /** Gives a number to the rows that are missing in a batch. */
    static void markMissing(Batch batch, int[] numbers, int mark) {
        for (int word = 0; batch.hasMissing && word < batch.words(); word++) {
            for (long bits = batch.missing[word]; bits != 0; bits &= bits - 1) {
                numbers[64 * word + Long.numberOfTrailingZeros(bits)] = mark;
            }
        }
    }

    private void correct(long[] keys, int size, int[] bins) {
        for (int i = 0; i < size; i++) {
            int bin = bins[i];
            if (keys[i] < firsts[bin] || keys[i] > lasts[bin]) {
                bins[i] = correct(keys[i], bin);
            }
        }
    }

    /** After a zoom, rows in and out of view alternate at random, so these are told apart without a branch. */
    private void locateSome(Batch keys, int[] bins) {
        long[] values = keys.values;
        long[] outside = keys.spare().values;
        long first = range.first();
        long last = range.last();
        for (int i = 0, size = keys.size; i < size; i++) {
            outside[i] = below(values[i], first) | below(last, values[i]);
            values[i] = (values[i] & ~outside[i]) | (first & outside[i]);
        }
        locateAll(values, keys.size, bins);
        for (int i = 0, size = keys.size, none = count(); i < size; i++) {
            bins[i] |= none & (int) outside[i];
        }
    }

    /** All ones if the first is less than the second, also where their difference overflows. */
    private static long below(long one, long other) {
        long difference = one - other;
        return (difference ^ ((one ^ other) & (difference ^ one))) >> 63;
    }

    private void locateAll(long[] keys, int size, int[] bins) {
        if (guide.length > 0) {
            guessByGuide(keys, size, bins);
        } else if (range.type().isDouble()) {
            guessDoubles(keys, size, bins);
        } else {
            guessIntegers(keys, size, bins);
        }
        correct(keys, size, bins);
    }

    /** Guesses are mostly off by rounding, or because months differ in length, so the bin is likely a neighbour. */
    private int correct(long key, int guess) {
        if (!range.contains(key)) {
            return count();
        }
        int near = key < firsts[guess] ? guess - 1 : guess + 1;
        return key >= firsts[near] && key <= lasts[near] ? near : of(key);
    }

    private void guessByGuide(long[] keys, int size, int[] bins) {
        long origin = firsts[0];
        for (int i = 0; i < size; i++) {
            bins[i] = guide[(int) ((keys[i] - origin) >>> guideShift) & (guide.length - 1)];
        }
    }

    private void guessDoubles(long[] keys, int size, int[] bins) {
        int top = count() - 1;
        double origin = longBitsToDouble(Bounds.ordered(firsts[0]));
        double scale = top / (longBitsToDouble(Bounds.ordered(firsts[top])) - origin);
        for (int i = 0; i < size; i++) {
            // Adding so large a number leaves the nearest integer in the low bits, far more quickly than a cast.
            double place = (longBitsToDouble(Bounds.ordered(keys[i])) - origin) * scale - 0.5 + ROUNDER;
            bins[i] = (int) doubleToRawLongBits(place);
        }
        for (int i = 0; i < size; i++) {
            bins[i] = Math.max(0, Math.min(top, bins[i]));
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
