package furrow.engine.window;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Bounds;
import furrow.engine.error.FurrowException;

/** Counts, sums, products and extremes. */
final class Folds {
    private Folds() {}

    /** The number of rows. */
    record Count() implements Fold {
        @Override
        public int width() {
            return 1;
        }

        @Override
        public void start(long[] states, int at, long x, long y) {}

        @Override
        public void merge(long[] states, int to, int first, int second) {}

        @Override
        public long result(long[] states, int at) {
            return states[at];
        }
    }

    /** A statistic whose state is one value. */
    interface OfOneValue extends Fold {
        @Override
        default int width() {
            return 2;
        }

        @Override
        default void start(long[] states, int at, long x, long y) {
            states[at + 1] = x;
        }
    }

    /** The sum or the mean of doubles. */
    record DoubleSum(boolean mean) implements OfOneValue {
        @Override
        public void merge(long[] states, int to, int first, int second) {
            states[to + 1] =
                    doubleToRawLongBits(longBitsToDouble(states[first + 1]) + longBitsToDouble(states[second + 1]));
        }

        @Override
        public long result(long[] states, int at) {
            return mean ? doubleToRawLongBits(longBitsToDouble(states[at + 1]) / states[at]) : states[at + 1];
        }
    }

    /** The product of doubles. */
    record Product() implements OfOneValue {
        @Override
        public void merge(long[] states, int to, int first, int second) {
            states[to + 1] = doubleToRawLongBits(factor(states, first) * factor(states, second));
        }

        @Override
        public long result(long[] states, int at) {
            return doubleToRawLongBits(factor(states, at));
        }

        private static double factor(long[] states, int at) {
            return states[at] == 0 ? 1 : longBitsToDouble(states[at + 1]);
        }
    }

    /**
     * The least or the greatest value. It is kept as an unsigned number of which the greatest wins, so that 0 can stand
     * for none. Of no doubles it is infinite.
     */
    record Extreme(boolean greatest, boolean doubles) implements OfOneValue {
        @Override
        public void start(long[] states, int at, long x, long y) {
            states[at + 1] = score(x);
        }

        long score(long x) {
            // All NaNs become the one that is above every number.
            long rank = doubles ? Bounds.ordered(Double.doubleToLongBits(longBitsToDouble(x))) : x;
            return rank ^ (greatest ? Long.MIN_VALUE : Long.MAX_VALUE);
        }

        @Override
        public void merge(long[] states, int to, int first, int second) {
            states[to + 1] =
                    Math.max(states[first + 1] ^ Long.MIN_VALUE, states[second + 1] ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
        }

        @Override
        public long result(long[] states, int at) {
            long rank = states[at + 1] ^ (greatest ? Long.MIN_VALUE : Long.MAX_VALUE);
            if (doubles && states[at] == 0) {
                return doubleToRawLongBits(greatest ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
            }
            return doubles ? Bounds.ordered(rank) : rank;
        }
    }

    /** The first position that has the extreme. */
    record PositionOf(Extreme extreme) implements Fold {
        @Override
        public int width() {
            return 3;
        }

        @Override
        public void start(long[] states, int at, long x, long position) {
            states[at + 1] = extreme.score(x);
            states[at + 2] = Long.MAX_VALUE - position;
        }

        @Override
        public void merge(long[] states, int to, int first, int second) {
            int order = Long.compareUnsigned(states[first + 1], states[second + 1]);
            int winner = order > 0 || (order == 0 && states[first + 2] > states[second + 2]) ? first : second;
            states[to + 1] = states[winner + 1];
            states[to + 2] = states[winner + 2];
        }

        @Override
        public long result(long[] states, int at) {
            return Long.MAX_VALUE - states[at + 2];
        }
    }

    /** The exact sum of integers or decimals, or their mean. Halves are added apart, so no part of a frame overflows. */
    record ExactSum(boolean mean, int places) implements Fold {
        private static final long LOW = 0xFFFF_FFFFL;

        @Override
        public int width() {
            return 3;
        }

        @Override
        public void start(long[] states, int at, long x, long y) {
            states[at + 1] = x >> 32;
            states[at + 2] = x & LOW;
        }

        @Override
        public void merge(long[] states, int to, int first, int second) {
            states[to + 1] = states[first + 1] + states[second + 1];
            states[to + 2] = states[first + 2] + states[second + 2];
        }

        @Override
        public long result(long[] states, int at) {
            long high = states[at + 1] + (states[at + 2] >>> 32);
            long low = states[at + 2] & LOW;
            if (mean) {
                double unit = places == 0 ? 1 : (double) Math.powExact(10L, places);
                return doubleToRawLongBits((high * 0x1p32 + low) / (states[at] * unit));
            }
            if (high != (int) high) {
                throw new FurrowException(
                        FurrowException.Category.VALUE,
                        "the sum of a frame does not fit 64 bits. Cast the values to DOUBLE first.",
                        new ArithmeticException());
            }
            return high << 32 | low;
        }
    }
}
