package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.IsMissing;
import java.util.BitSet;

/** An accumulator and the rules for missing values, which are thus written once for all aggregates. */
final class AggregateState {
    private final Aggregate aggregate;
    private final Batch[] in;
    private final Accumulator accumulator;

    /** One slot past the real ones. Rows with a missing input are sent there. */
    private final int discard;

    private final boolean[] skipsNaN;
    private final BitSet sawMissing = new BitSet();

    AggregateState(Aggregate aggregate, int slots, Batch[] in) {
        this.aggregate = aggregate;
        this.in = in;
        accumulator = aggregate.accumulator().apply(slots + 1);
        discard = slots;
        skipsNaN = new boolean[in.length];
        for (int k = 0; k < in.length; k++) {
            Column input = aggregate.inputs().get(k);
            skipsNaN[k] = aggregate.skipMissing() && input.type().isDouble() && IsMissing.allowsNaN(input.bounds());
        }
    }

    /** Adds the rows that are now in the input batches. */
    void add(Batch slots) {
        Batch kept = slots.child(0);
        kept.reset(slots.size);
        for (int k = 0; k < in.length; k++) {
            kept.addMissing(in[k]);
            if (skipsNaN[k]) {
                IsMissing.markNaN(in[k].values, kept);
            }
        }
        if (kept.hasMissing) {
            System.arraycopy(slots.values, 0, kept.values, 0, slots.size);
            if (!aggregate.skipMissing()) {
                noteMissing(kept);
            }
            kept.fillMissing(discard);
            accumulator.add(kept.values, in, slots.size);
        } else if (discard == 1) {
            accumulator.addToFirst(slots.values, in, slots.size);
        } else {
            accumulator.add(slots.values, in, slots.size);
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
        accumulator.merge(later.accumulator);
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
