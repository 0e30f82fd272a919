package furrow.engine.window;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Bounds;
import furrow.engine.error.FurrowException;

/** Counts, sums, products and extremes. */
final class Folds {
    private Folds() {}

    /** The number of rows. */
    record Count() implements Fold.OfOneValue {
        @Override
        public long combine(long first, long second) {
            return 0;
        }

        @Override
        public long result(long[] states, int at) {
            return states[at];
        }
    }

    /** The sum or the mean of doubles. */
    record DoubleSum(boolean mean) implements Fold.OfOneValue {
        @Override
        public long combine(long first, long second) {
            return doubleToRawLongBits(longBitsToDouble(first) + longBitsToDouble(second));
        }

        @Override
        public long result(long[] states, int at) {
            return mean ? doubleToRawLongBits(longBitsToDouble(states[at + 1]) / (int) states[at]) : states[at + 1];
        }
    }

    /** The sum or the mean of integers or decimals that are too small to overflow. They count in some unit. */
    record SmallSum(boolean mean, double unit) implements Fold.OfOneValue {
        @Override
        public long combine(long first, long second) {
            return first + second;
        }

        @Override
        public long result(long[] states, int at) {
            return mean ? doubleToRawLongBits(states[at + 1] / (states[at] * unit)) : states[at + 1];
        }
    }

    /** The product of doubles. It is kept with the bits of 1 flipped, so that 0 stands for no factor. */
    record Product() implements Fold.OfOneValue {
        private static final long ONE = doubleToRawLongBits(1);

        @Override
        public long encode(long x) {
            return x ^ ONE;
        }

        @Override
        public long combine(long first, long second) {
            return doubleToRawLongBits(longBitsToDouble(first ^ ONE) * longBitsToDouble(second ^ ONE)) ^ ONE;
        }

        @Override
        public long result(long[] states, int at) {
            return states[at + 1] ^ ONE;
        }
    }

    /**
     * The least or the greatest value. It is kept as an unsigned number of which the greatest wins, so that 0 can stand
     * for none. Of no doubles it is infinite.
     */
    record Extreme(boolean greatest, boolean doubles) implements Fold.OfOneValue {
        @Override
        public long encode(long x) {
            // All NaNs become the one that is above every number.
            long rank = doubles ? Bounds.ordered(Double.doubleToLongBits(longBitsToDouble(x))) : x;
            return rank ^ (greatest ? Long.MIN_VALUE : Long.MAX_VALUE);
        }

        @Override
        public long combine(long first, long second) {
            return Math.max(first ^ Long.MIN_VALUE, second ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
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
            states[at + 1] = extreme.encode(x);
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

    /** Like {@link SmallSum}, for any values. Halves are added apart, so that no part of a frame overflows. */
    record LargeSum(boolean mean, double unit) implements Fold {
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
