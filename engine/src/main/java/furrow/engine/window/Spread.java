package furrow.engine.window;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/**
 * The variance of doubles, or the covariance or correlation of two. Values are measured from one of those in the frame,
 * which keeps the digits that plain sums of squares lose when the mean is far from zero.
 */
record Spread(WindowFunction function, boolean paired) implements Fold {
    private static final int X = 1;
    private static final int Y = 4;
    private static final int PRODUCTS = 7;

    /** After the origin of x or y. */
    private static final int SUM = 1;

    private static final int SQUARES = 2;

    @Override
    public int width() {
        return paired ? PRODUCTS + 1 : Y;
    }

    @Override
    public void start(long[] states, int at, long x, long y) {
        startOne(states, at + X, x);
        if (paired) {
            startOne(states, at + Y, y);
            states[at + PRODUCTS] = 0;
        }
    }

    private static void startOne(long[] states, int at, long value) {
        states[at] = value;
        states[at + SUM] = doubleToRawLongBits(Double.isFinite(longBitsToDouble(value)) ? 0 : Double.NaN);
        states[at + SQUARES] = 0;
    }

    @Override
    public void merge(long[] states, int to, int first, int second) {
        if (states[first] == 0 || states[second] == 0) {
            System.arraycopy(states, (states[first] == 0 ? second : first) + 1, states, to + 1, width() - 1);
            return;
        }
        if (paired) {
            states[to + PRODUCTS] = products(states, first, second, X, Y, PRODUCTS);
            mergeOne(states, to, first, second, Y);
        }
        mergeOne(states, to, first, second, X);
    }

    /**
     * For one input, adds single rows to a state and writes each state on the way. The sums stay in registers.
     *
     * @param step from one row to the next, and from one target to the next
     */
    static void accumulate(long[] states, int start, int firstRow, int firstTarget, int step, int rows) {
        long count = states[start];
        double origin = get(states, start + X);
        double sum = get(states, start + X + SUM);
        double squares = get(states, start + X + SQUARES);
        for (int k = 0, row = firstRow, to = firstTarget; k < rows; k++, row += step, to += step) {
            if (states[row] != 0) {
                origin = count++ == 0 ? get(states, row + X) : origin;
                double distance = get(states, row + X) - origin;
                sum += distance;
                squares += distance * distance;
            }
            states[to] = count;
            states[to + X] = doubleToRawLongBits(origin);
            states[to + X + SUM] = doubleToRawLongBits(sum);
            states[to + X + SQUARES] = doubleToRawLongBits(squares);
        }
    }

    private static void mergeOne(long[] states, int to, int first, int second, int x) {
        states[to + x + SQUARES] = products(states, first, second, x, x, x + SQUARES);
        double shift = get(states, second + x) - get(states, first + x);
        states[to + x + SUM] = doubleToRawLongBits(
                get(states, first + x + SUM) + get(states, second + x + SUM) + (int) states[second] * shift);
        states[to + x] = states[first + x];
    }

    /** The sum of products of both sets of rows, measured from the origins of the first. */
    private static long products(long[] states, int first, int second, int x, int y, int xy) {
        double dx = get(states, second + x) - get(states, first + x);
        double dy = get(states, second + y) - get(states, first + y);
        return doubleToRawLongBits(get(states, first + xy)
                + get(states, second + xy)
                + dx * get(states, second + y + SUM)
                + dy * (get(states, second + x + SUM) + (int) states[second] * dx));
    }

    @Override
    public long result(long[] states, int at) {
        double xx = Math.max(0, centred(states, at, X, X, X + SQUARES));
        double xy = paired ? centred(states, at, X, Y, PRODUCTS) : xx;
        int count = (int) states[at];
        return doubleToRawLongBits(
                switch (function) {
                    case VAR_POP, COVAR_POP -> xy / count;
                    case STDDEV_POP -> Math.sqrt(xx / count);
                    case STDDEV_SAMP -> Math.sqrt(xx / (count - 1));
                    case CORR ->
                        Math.clamp(xy / (Math.sqrt(xx) * Math.sqrt(centred(states, at, Y, Y, Y + SQUARES))), -1, 1);
                    default -> xy / (count - 1);
                });
    }

    private static double centred(long[] states, int at, int x, int y, int xy) {
        return get(states, at + xy) - get(states, at + x + SUM) * get(states, at + y + SUM) / (int) states[at];
    }

    private static double get(long[] states, int at) {
        return longBitsToDouble(states[at]);
    }
}
