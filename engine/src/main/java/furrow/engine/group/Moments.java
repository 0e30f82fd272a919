package furrow.engine.group;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;

/**
 * The variance of a column of doubles, or the covariance or correlation of two. Values are measured from the first of their group, which
 * keeps the digits that plain sums of squares lose when the mean is far from zero.
 */
public final class Moments implements Accumulator {
    private static final int COUNT = 0;
    private static final int ORIGIN_X = 1;
    private static final int X = 2;
    private static final int XX = 3;
    private static final int ORIGIN_Y = 4;
    private static final int Y = 5;
    private static final int YY = 6;
    private static final int XY = 7;
    private static final int ALONE = 4;
    private static final int PAIRED = 8;

    private final int width;
    private final boolean correlation;
    private final double[] state;

    public Moments(int slots, int columns, boolean correlation) {
        this.correlation = correlation;
        width = columns == 1 ? ALONE : PAIRED;
        state = new double[width * slots];
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        if (width == ALONE) {
            add(slots, in[0].values, size);
        } else {
            add(slots, in[0].values, in[1].values, size);
        }
    }

    @Override
    public boolean add(Stretches stretches, Batch[] in) {
        for (int k = 0; width == ALONE && k < stretches.count(); k++) {
            addStretch(ALONE * stretches.slot(k), in[0], stretches.start(k), stretches.start(k + 1));
        }
        return width == ALONE;
    }

    /** In two sets of sums, which do not wait for each other. */
    private void addStretch(int at, Batch xs, int from, int to) {
        if (state[at + COUNT] == 0) {
            state[at + ORIGIN_X] = xs.doubleAt(from);
        }
        double origin = state[at + ORIGIN_X];
        double even = (to - from) % 2 == 0 ? 0 : xs.doubleAt(to - 1) - origin;
        double evenSquares = even * even;
        double odd = 0;
        double oddSquares = 0;
        for (int i = from; i + 1 < to; i += 2) {
            double first = xs.doubleAt(i) - origin;
            double second = xs.doubleAt(i + 1) - origin;
            even += first;
            evenSquares += first * first;
            odd += second;
            oddSquares += second * second;
        }
        state[at + COUNT] += to - from;
        state[at + X] += even + odd;
        state[at + XX] += evenSquares + oddSquares;
    }

    private void add(long[] slots, long[] xs, int size) {
        for (int i = 0; i < size; i++) {
            int at = ALONE * (int) slots[i];
            if (state[at + COUNT]++ == 0) {
                state[at + ORIGIN_X] = longBitsToDouble(xs[i]);
            }
            double x = longBitsToDouble(xs[i]) - state[at + ORIGIN_X];
            state[at + X] += x;
            state[at + XX] += x * x;
        }
    }

    private void add(long[] slots, long[] xs, long[] ys, int size) {
        for (int i = 0; i < size; i++) {
            int at = PAIRED * (int) slots[i];
            if (state[at + COUNT]++ == 0) {
                state[at + ORIGIN_X] = longBitsToDouble(xs[i]);
                state[at + ORIGIN_Y] = longBitsToDouble(ys[i]);
            }
            double x = longBitsToDouble(xs[i]) - state[at + ORIGIN_X];
            double y = longBitsToDouble(ys[i]) - state[at + ORIGIN_Y];
            state[at + X] += x;
            state[at + XX] += x * x;
            state[at + Y] += y;
            state[at + YY] += y * y;
            state[at + XY] += x * y;
        }
    }

    @Override
    public boolean allowsLanes() {
        return true;
    }

    @Override
    public void merge(Accumulator later, int first) {
        double[] other = ((Moments) later).state;
        for (int at = 0, from = width * first; at < state.length; at += width, from += width) {
            double count = other[from + COUNT];
            if (state[at + COUNT] == 0) {
                System.arraycopy(other, from, state, at, width);
            } else if (count > 0) {
                double dx = other[from + ORIGIN_X] - state[at + ORIGIN_X];
                state[at + COUNT] += count;
                state[at + X] += other[from + X] + count * dx;
                state[at + XX] += other[from + XX] + dx * (2 * other[from + X] + count * dx);
                if (width == PAIRED) {
                    double dy = other[from + ORIGIN_Y] - state[at + ORIGIN_Y];
                    state[at + Y] += other[from + Y] + count * dy;
                    state[at + YY] += other[from + YY] + dy * (2 * other[from + Y] + count * dy);
                    state[at + XY] += other[from + XY] + dx * other[from + Y] + dy * other[from + X] + count * dx * dy;
                }
            }
        }
    }

    @Override
    public void finish(Batch slots) {
        for (int i = 0; i < slots.size; i++) {
            int at = width * (int) slots.values[i];
            double count = state[at + COUNT];
            double xx = state[at + XX] - state[at + X] * state[at + X] / count;
            double yy = width == ALONE ? xx : state[at + YY] - state[at + Y] * state[at + Y] / count;
            double xy = width == ALONE ? xx : state[at + XY] - state[at + X] * state[at + Y] / count;
            if (count < 2 || (correlation && Double.isFinite(xx + yy) && (xx <= 0 || yy <= 0))) {
                slots.setMissing(i);
            }
            double result = correlation ? Math.clamp(xy / (Math.sqrt(xx) * Math.sqrt(yy)), -1, 1) : xy / (count - 1);
            // A sum that has overflowed must not pass for a correlation of 0 or 1.
            slots.setDouble(i, correlation && !Double.isFinite(xx + yy + xy) ? Double.NaN : result);
        }
    }
}
