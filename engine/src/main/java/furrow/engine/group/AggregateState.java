package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.IsMissing;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** An accumulator and the rules for missing values, which are thus written once for all aggregates. */
final class AggregateState {
    /**
     * With few slots, a row would often wait for the sum that the one before it is still writing. So pairs of rows
     * take turns among copies of the slots, called lanes, which are merged at the end.
     */
    private static final int LANES = 4;

    private static final int MOST_SLOTS_IN_LANES = 16;

    private final Aggregate aggregate;
    private final Batch[] in;
    private Accumulator accumulator;

    /** One slot past the real ones. Rows with a missing input are sent there. */
    private final int discard;

    /** For each row of a batch, the first slot of its lane; null without lanes. */
    private long @Nullable [] lanes;

    private final boolean[] skipsNaN;
    private final BitSet sawMissing = new BitSet();

    AggregateState(Aggregate aggregate, int slots, long rows, Batch[] in) {
        this.aggregate = aggregate;
        this.in = in;
        discard = slots;
        accumulator = aggregate.accumulator().apply(slots + 1);
        if (slots <= MOST_SLOTS_IN_LANES && rows > 8 * Batch.ROWS && accumulator.allowsLanes()) {
            accumulator = aggregate.accumulator().apply(LANES * (slots + 1));
            lanes = new long[Batch.ROWS];
            Arrays.setAll(lanes, row -> row / 2 % LANES * (slots + 1L));
        }
        skipsNaN = new boolean[in.length];
        for (int k = 0; k < in.length; k++) {
            Column input = aggregate.inputs().get(k);
            skipsNaN[k] = aggregate.skipMissing()
                    && !accumulator.takesNaN()
                    && input.type().isDouble()
                    && IsMissing.allowsNaN(input.bounds());
        }
    }

    /** Adds the rows that are now in the input batches. */
    void add(Batch slots, Stretches stretches) {
        if (accumulator.isSettled()) {
            return;
        }
        Batch kept = slots.child(0);
        kept.reset(slots.size);
        for (int k = 0; k < in.length; k++) {
            kept.addMissing(in[k]);
            if (skipsNaN[k]) {
                IsMissing.markNaN(in[k].values, kept);
            }
        }
        long[] targets = slots.values;
        if (kept.hasMissing) {
            System.arraycopy(slots.values, 0, kept.values, 0, slots.size);
            if (!aggregate.skipMissing()) {
                noteMissing(kept);
            }
            kept.fillMissing(discard);
            targets = kept.values;
        } else if (stretches.count() > 0 && accumulator.add(stretches, in)) {
            return;
        }
        accumulator.add(lanes == null ? targets : deal(targets, lanes, kept.values, slots.size), in, slots.size);
    }

    private static long[] deal(long[] slots, long[] lanes, long[] dealt, int size) {
        for (int i = 0; i < size; i++) {
            dealt[i] = slots[i] + lanes[i];
        }
        return dealt;
    }

    /** Follows the last {@link #add}. */
    void mergeLanes() {
        if (lanes != null) {
            Accumulator merged = aggregate.accumulator().apply(discard + 1);
            for (int lane = 0; lane < LANES; lane++) {
                merged.merge(accumulator, lane * (discard + 1));
            }
            accumulator = merged;
            lanes = null;
        }
    }

    private void noteMissing(Batch slots) {
        for (int word = 0; word < slots.words(); word++) {
            for (long bits = slots.missing[word]; bits != 0; bits &= bits - 1) {
                sawMissing.set((int) slots.values[64 * word + Long.numberOfTrailingZeros(bits)]);
            }
        }
    }

    void merge(AggregateState later) {
        accumulator.merge(later.accumulator, 0);
        sawMissing.or(later.sawMissing);
    }

    /** Replaces slot numbers by results. */
    void finish(Batch slots) {
        for (int i = 0, size = sawMissing.isEmpty() ? 0 : slots.size; i < size; i++) {
            if (sawMissing.get((int) slots.values[i])) {
                slots.setMissing(i);
            }
        }
        accumulator.finish(slots);
    }
}
