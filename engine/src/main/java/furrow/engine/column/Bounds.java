package furrow.engine.column;

/**
 * Limits on some values: none is below {@code min} or above {@code max}, and none is missing unless {@code missing}.
 * Doubles are given as {@link #ordered} bits. With no present value, {@code min > max}.
 */
public record Bounds(long min, long max, boolean missing) {
    public static final Bounds NONE = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE, false);

    /** The bounds that say nothing. */
    public static final Bounds ANY = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, true);

    /** Maps the bits of a double to a number that sorts as the double does, and back. */
    public static long ordered(long doubleBits) {
        return doubleBits ^ ((doubleBits >> 63) >>> 1);
    }

    /** The bounds of row numbers into a column of this length. */
    public static Bounds ofRows(long rows, boolean missing) {
        return new Bounds(0, rows - 1, missing);
    }

    /** The exact bounds of a batch. It overwrites the unspecified values of missing rows. */
    public static Bounds of(Batch batch, boolean doubles) {
        long[] values = batch.values;
        int size = batch.size;
        int first = 0;
        while (first < size && batch.isMissing(first)) {
            first++;
        }
        if (first == size) {
            return NONE.orMissing(size > 0);
        }
        batch.fillMissing(values[first]);
        return of(values, 0, size, doubles).orMissing(batch.missingCount() > 0);
    }

    /** The exact bounds of some values, none of them missing. */
    public static Bounds of(long[] values, int from, int to, boolean doubles) {
        long flip = doubles ? Long.MAX_VALUE : 0;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            long value = values[i] ^ ((values[i] >> 63) & flip);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Bounds(min, max, false);
    }

    public boolean isEmpty() {
        return min > max;
    }

    public boolean isWidest() {
        return min == Long.MIN_VALUE && max == Long.MAX_VALUE;
    }

    /** Whether the present values within other bounds are within these. */
    public boolean covers(Bounds other) {
        return other.isEmpty() || (min <= other.min && other.max <= max);
    }

    public Bounds union(Bounds other) {
        return new Bounds(Math.min(min, other.min), Math.max(max, other.max), missing || other.missing);
    }

    public Bounds orMissing(boolean alsoMissing) {
        return new Bounds(min, max, missing || alsoMissing);
    }
}
