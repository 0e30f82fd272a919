package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.IsMissing;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** An accumulator and the rules for missing values, which are thus written once for all aggregates. */
final class AggregateState {

    private final Aggregate aggregate;
    private final Batch[] in;
    private Accumulator accumulator;

    /** One slot past the real ones. Rows with a missing input are sent there. */
    private final int discard;

    private @Nullable Lanes lanes;

    private final boolean[] skipsNaN;
    private final BitSet sawMissing = new BitSet();

    AggregateState(Aggregate aggregate, int slots, @Nullable Lanes lanes, Batch[] in) {
        this.aggregate = aggregate;
        this.in = in;
        discard = slots;
        accumulator = aggregate.accumulator().apply(slots + 1);
        if (lanes != null && accumulator.allowsLanes()) {
            accumulator = aggregate.accumulator().apply(Lanes.COUNT * (slots + 1));
            this.lanes = lanes;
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
        if (kept.hasMissing) {
            if (!aggregate.skipMissing()) {
                noteMissing(slots.values, kept);
            }
            System.arraycopy(lanes == null ? slots.values : lanes.dealt(slots), 0, kept.values, 0, slots.size);
            kept.fillMissing(discard);
            accumulator.add(kept.values, in, slots.size);
        } else if (stretches.count() == 0 || !accumulator.add(stretches, in)) {
            accumulator.add(lanes == null ? slots.values : lanes.dealt(slots), in, slots.size);
        }
    }

    /** Follows the last {@link #add}. */
    void mergeLanes() {
        if (lanes != null) {
            Accumulator merged = aggregate.accumulator().apply(discard + 1);
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                merged.merge(accumulator, lane * (discard + 1));
            }
            accumulator = merged;
            lanes = null;
        }
    }

    private void noteMissing(long[] slots, Batch rows) {
        for (int word = 0; word < rows.words(); word++) {
            for (long bits = rows.missing[word]; bits != 0; bits &= bits - 1) {
                sawMissing.set((int) slots[64 * word + Long.numberOfTrailingZeros(bits)]);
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
