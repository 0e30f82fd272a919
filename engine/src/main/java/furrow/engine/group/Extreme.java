package furrow.engine.group;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import java.util.Arrays;
import java.util.BitSet;

/** The least or greatest value, or a missing value if there is none. NaN beats every number. */
public final class Extreme implements Accumulator {
    private static final long NOTHING = Long.MAX_VALUE;

    private final long flip;
    private final boolean doubles;
    private final long lastOrdinary;
    private final long[] least;

    /** The slots that have seen the one value which looks like {@link #NOTHING}. */
    private final BitSet sawNothing = new BitSet();

    private long[] ranks = new long[0];

    public Extreme(int slots, boolean greatest, boolean doubles) {
        this.flip = greatest ? -1 : 0;
        this.doubles = doubles;
        lastOrdinary = doubles ? doubleToRawLongBits(Double.POSITIVE_INFINITY) : NOTHING - 1;
        least = new long[slots];
        Arrays.fill(least, NOTHING);
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        rank(slots, in[0], size);
        for (int i = 0; i < size; i++) {
            int slot = (int) slots[i];
            least[slot] = Math.min(least[slot], ranks[i]);
        }
    }

    @Override
    public boolean add(Stretches stretches, Batch[] in) {
        for (int k = 0; k < stretches.count(); k++) {
            Bounds bounds = Bounds.of(in[0].values, stretches.start(k), stretches.start(k + 1), doubles);
            long best = Math.min(bounds.min() ^ flip, bounds.max() ^ flip);
            if (Math.max(bounds.min() ^ flip, bounds.max() ^ flip) > lastOrdinary) {
                // Adding the earlier stretches once more does no harm.
                return false;
            }
            least[stretches.slot(k)] = Math.min(least[stretches.slot(k)], best);
        }
        return true;
    }

    /** Maps values to numbers of which the least wins. */
    private void rank(long[] slots, Batch batch, int size) {
        if (ranks.length < size) {
            ranks = new long[batch.values.length];
        }
        long[] values = batch.values;
        long[] out = ranks;
        long sign = doubles ? Long.MAX_VALUE : 0;
        long worst = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            out[i] = values[i] ^ ((values[i] >> 63) & sign) ^ flip;
            worst = Math.max(worst, out[i]);
        }
        // A NaN ranks beyond one infinity or the other, by its sign. Those on the losing side are moved over.
        for (int i = 0; worst > lastOrdinary && i < size; i++) {
            if (out[i] > lastOrdinary && doubles) {
                out[i] = ~out[i];
            } else if (out[i] > lastOrdinary) {
                sawNothing.set((int) slots[i]);
            }
        }
    }

    @Override
    public boolean allowsLanes() {
        return true;
    }

    @Override
    public void merge(Accumulator later, int first) {
        Extreme other = (Extreme) later;
        sawNothing.or(other.sawNothing.get(first, first + least.length));
        for (int slot = 0; slot < least.length; slot++) {
            least[slot] = Math.min(least[slot], other.least[first + slot]);
        }
    }

    @Override
    public void finish(Batch slots) {
        for (int i = 0; i < slots.size; i++) {
            int slot = (int) slots.values[i];
            if (least[slot] == NOTHING && !sawNothing.get(slot)) {
                slots.setMissing(i);
            }
            slots.values[i] = doubles ? Bounds.ordered(least[slot] ^ flip) : least[slot] ^ flip;
        }
    }
}
