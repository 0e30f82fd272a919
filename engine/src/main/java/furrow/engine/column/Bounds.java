package furrow.engine.column;

/**
 * Limits on some values: none is below {@code min} or above {@code max}, and none is missing unless {@code missing}.
 * Doubles are given as {@link #ordered} bits. With no present value, {@code min > max}.
 */
public record Bounds(long min, long max, boolean missing) {
    public static final Bounds NONE = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE, false);

    /** The bounds that say nothing. */
    public static final Bounds ANY = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, true);

    private static final int VECTORIZED = 64;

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
        return batch.fillMissingAlike()
                ? of(batch.values, 0, batch.size, doubles).orMissing(batch.missingCount() > 0)
                : NONE.orMissing(batch.size > 0);
    }

    /** The exact bounds of some values, none of them missing. */
    public static Bounds of(long[] values, int from, int to, boolean doubles) {
        return !doubles && to - from >= VECTORIZED && areNear(values, from, to)
                ? ofNear(values, from, to)
                : ofAny(values, from, to, doubles);
    }

    /** Whether each value's distance from the first fits an int, and no sum with one overflows. */
    private static boolean areNear(long[] values, int from, int to) {
        long least = values[from] + Integer.MIN_VALUE;
        long bits = 0;
        for (int i = from; i < to; i++) {
            bits |= values[i] - least;
        }
        return bits >>> Integer.SIZE == 0 && least < values[from] + Integer.MAX_VALUE;
    }

    /** Most processors have vector instructions for the least of some ints, but not of longs. */
    private static Bounds ofNear(long[] values, int from, int to) {
        int first = (int) values[from];
        int min = 0;
        int max = 0;
        for (int i = from; i < to; i++) {
            int distance = (int) values[i] - first;
            min = Math.min(min, distance);
            max = Math.max(max, distance);
        }
        return new Bounds(values[from] + min, values[from] + max, false);
    }

    private static Bounds ofAny(long[] values, int from, int to, boolean doubles) {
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
