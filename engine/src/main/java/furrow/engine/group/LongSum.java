package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sum of integers that is exact however large it gets on the way: it counts how often it has wrapped around. */
public final class LongSum implements Accumulator {
    private final long[] sums;
    private final int places;
    private final @Nullable Supplier<RuntimeException> overflow;
    private long @Nullable [] wraps;

    private LongSum(int slots, int places, @Nullable Supplier<RuntimeException> overflow) {
        sums = new long[slots];
        this.places = places;
        this.overflow = overflow;
    }

    /** One that fails if a total does not fit 64 bits. */
    public static LongSum exact(int slots, Supplier<RuntimeException> overflow) {
        return new LongSum(slots, 0, overflow);
    }

    /** One that gives the nearest double to each total of decimals with so many places. */
    public static LongSum asDoubles(int slots, int places) {
        return new LongSum(slots, places, null);
    }

    @Override
    public boolean allowsLanes() {
        return true;
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        long[] values = in[0].values;
        for (int i = 0; i < size; i++) {
            add((int) slots[i], values[i]);
        }
    }

    @Override
    public boolean add(Stretches stretches, Batch[] in) {
        long[] values = in[0].values;
        long large = 0;
        for (int i = 0, size = stretches.start(stretches.count()); i < size; i++) {
            large |= values[i] ^ (values[i] >> 63);
        }
        if (large > Long.MAX_VALUE / Batch.ROWS) {
            return false;
        }
        for (int k = 0; k < stretches.count(); k++) {
            long sum = 0;
            for (int i = stretches.start(k), end = stretches.start(k + 1); i < end; i++) {
                sum += values[i];
            }
            add(stretches.slot(k), sum);
        }
        return true;
    }

    private void add(int slot, long value) {
        long before = sums[slot];
        long after = before + value;
        sums[slot] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            wrap(slot, Long.signum(value));
        }
    }

    private void wrap(int slot, long times) {
        if (wraps == null) {
            wraps = new long[sums.length];
        }
        wraps[slot] += times;
    }

    @Override
    public void merge(Accumulator later, int first) {
        LongSum other = (LongSum) later;
        for (int slot = 0; slot < sums.length; slot++) {
            add(slot, other.sums[first + slot]);
            if (other.wraps != null) {
                wrap(slot, other.wraps[first + slot]);
            }
        }
    }

    @Override
    public void finish(Batch slots) {
        for (int i = 0; i < slots.size; i++) {
            int slot = (int) slots.values[i];
            long wrapped = wraps == null ? 0 : wraps[slot];
            if (overflow == null) {
                slots.setDouble(
                        i, wrapped == 0 ? DataType.decimalToDouble(sums[slot], places) : nearest(wrapped, sums[slot]));
            } else if (wrapped == 0) {
                slots.values[i] = sums[slot];
            } else {
                throw overflow.get();
            }
        }
    }

    private double nearest(long wrapped, long rest) {
        BigInteger total = BigInteger.valueOf(wrapped).shiftLeft(Long.SIZE).add(BigInteger.valueOf(rest));
        return new BigDecimal(total, places).doubleValue();
    }
}
