package furrow.engine.group;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Batch;
import java.util.Arrays;

/** Counts, sums and products. */
public final class Accumulators {
    private Accumulators() {}

    /** A state of one 64-bit number a slot, which is also the result. */
    abstract static class OneNumber implements Accumulator {
        final long[] state;

        OneNumber(int slots) {
            state = new long[slots];
        }

        abstract long combine(long earlier, long later);

        @Override
        public void merge(Accumulator later, int first) {
            long[] other = ((OneNumber) later).state;
            for (int slot = 0; slot < state.length; slot++) {
                state[slot] = combine(state[slot], other[first + slot]);
            }
        }

        @Override
        public void finish(Batch slots) {
            for (int i = 0; i < slots.size; i++) {
                slots.values[i] = state[(int) slots.values[i]];
            }
        }
    }

    /** The number of rows. */
    public static final class Count extends OneNumber {
        public Count(int slots) {
            super(slots);
        }

        @Override
        public boolean allowsLanes() {
            return true;
        }

        @Override
        public void add(long[] slots, Batch[] in, int size) {
            for (int i = 0; i < size; i++) {
                state[(int) slots[i]]++;
            }
        }

        @Override
        public boolean add(Stretches stretches, Batch[] in) {
            for (int k = 0; k < stretches.count(); k++) {
                state[stretches.slot(k)] += stretches.start(k + 1) - stretches.start(k);
            }
            return true;
        }

        @Override
        long combine(long earlier, long later) {
            return earlier + later;
        }
    }

    /** An exact sum, which throws {@link ArithmeticException} rather than wrap. */
    public static final class IntegerSum extends OneNumber {
        private final boolean mayOverflow;

        /** Checking each addition halves the speed, so a caller that knows better can say so. */
        public IntegerSum(int slots, boolean mayOverflow) {
            super(slots);
            this.mayOverflow = mayOverflow;
        }

        @Override
        public void add(long[] slots, Batch[] in, int size) {
            if (mayOverflow) {
                addChecked(state, slots, in[0].values, size);
            } else {
                addUnchecked(state, slots, in[0].values, size);
            }
        }

        @Override
        public boolean allowsLanes() {
            return !mayOverflow;
        }

        private static void addChecked(long[] sums, long[] slots, long[] values, int size) {
            for (int i = 0; i < size; i++) {
                sums[(int) slots[i]] = Math.addExact(sums[(int) slots[i]], values[i]);
            }
        }

        private static void addUnchecked(long[] sums, long[] slots, long[] values, int size) {
            for (int i = 0; i < size; i++) {
                sums[(int) slots[i]] += values[i];
            }
        }

        @Override
        public boolean add(Stretches stretches, Batch[] in) {
            for (int k = 0; k < stretches.count(); k++) {
                int slot = stretches.slot(k);
                state[slot] = sum(state[slot], in[0].values, stretches.start(k), stretches.start(k + 1));
            }
            return true;
        }

        /** Summing halves cannot overflow within a batch, so the loop needs no check and is vectorized. */
        private static long sum(long before, long[] values, int from, int to) {
            long high = before >> 32;
            long low = before & 0xFFFF_FFFFL;
            for (int i = from; i < to; i++) {
                high += values[i] >> 32;
                low += values[i] & 0xFFFF_FFFFL;
            }
            return Math.multiplyExact(high + (low >>> 32), 1L << 32) + (low & 0xFFFF_FFFFL);
        }

        @Override
        long combine(long earlier, long later) {
            return Math.addExact(earlier, later);
        }
    }

    /** A state of one double a slot, which is also the result. */
    abstract static class OneDouble implements Accumulator {
        final double[] state;

        OneDouble(int slots) {
            state = new double[slots];
        }

        abstract double combine(double earlier, double later);

        @Override
        public void merge(Accumulator later, int first) {
            double[] other = ((OneDouble) later).state;
            for (int slot = 0; slot < state.length; slot++) {
                state[slot] = combine(state[slot], other[first + slot]);
            }
        }

        @Override
        public void finish(Batch slots) {
            for (int i = 0; i < slots.size; i++) {
                slots.setDouble(i, state[(int) slots.values[i]]);
            }
        }
    }

    /** A sum of doubles. */
    public static final class DoubleSum extends OneDouble {
        public DoubleSum(int slots) {
            super(slots);
        }

        @Override
        public boolean allowsLanes() {
            return true;
        }

        @Override
        public void add(long[] slots, Batch[] in, int size) {
            long[] values = in[0].values;
            for (int i = 0; i < size; i++) {
                state[(int) slots[i]] += longBitsToDouble(values[i]);
            }
        }

        @Override
        public boolean add(Stretches stretches, Batch[] in) {
            for (int k = 0; k < stretches.count(); k++) {
                state[stretches.slot(k)] += sum(in[0], stretches.start(k), stretches.start(k + 1));
            }
            return true;
        }

        /** Neighbours are added first, which does not wait for the total. The order is fixed, so the result is too. */
        private static double sum(Batch batch, int from, int to) {
            double total = 0;
            int i = from;
            for (; i + 4 <= to; i += 4) {
                total += (batch.doubleAt(i) + batch.doubleAt(i + 1)) + (batch.doubleAt(i + 2) + batch.doubleAt(i + 3));
            }
            for (; i < to; i++) {
                total += batch.doubleAt(i);
            }
            return total;
        }

        @Override
        double combine(double earlier, double later) {
            return earlier + later;
        }
    }

    /** A product of doubles. */
    public static final class Product extends OneDouble {
        public Product(int slots) {
            super(slots);
            Arrays.fill(state, 1);
        }

        @Override
        public void add(long[] slots, Batch[] in, int size) {
            for (int i = 0; i < size; i++) {
                state[(int) slots[i]] *= in[0].doubleAt(i);
            }
        }

        @Override
        double combine(double earlier, double later) {
            return earlier * later;
        }
    }
}
