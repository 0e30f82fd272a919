package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowSet;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;

/** Narrows rows down to those that can be among the first few of their group, which spares sorting the others. */
public final class Leaders implements Accumulator {
    /** The most rows a group for which this pays. */
    public static final int MOST = 16;

    private static final int FEW = 3;

    private final int kept;
    private final long[] passed = new long[Batch.ROWS];

    /** For each slot its least keys so far, in order. */
    private final long[] least;

    private Leaders(int slots, int kept) {
        this.kept = kept;
        least = new long[Math.multiplyExact(slots, kept)];
        Arrays.fill(least, Long.MAX_VALUE);
    }

    /** The rows, in their order, whose key is no later than that of their group's {@code count}-th in sorted order. */
    public static Column candidates(Job job, Groups groups, SortKey key, int count) {
        Key encoded = Sort.encode(job, List.of(key)).getFirst();
        Column ranks = encoded.max() >= 0
                ? encoded.codes()
                : DerivedColumn.of(DataType.INTEGER, Loops.unary(code -> code >>> 1), encoded.codes());
        Aggregate limit = new Aggregate(DataType.INTEGER, List.of(ranks), false, slots -> new Leaders(slots, count));
        Column limits =
                groups.spread(job, Aggregation.run(job, groups, List.of(limit)).getFirst());
        Kernel.Test withinLimit = (in, out) -> {
            out.masks().less(in[1].values, in[0].values, out.words(), out.values);
            for (int word = 0; word < out.words(); word++) {
                out.values[word] = ~out.values[word];
            }
        };
        return RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, withinLimit, ranks, limits));
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        if (kept <= FEW) {
            // Running every key through all places is cheaper than a branch that often mispredicts.
            System.arraycopy(in[0].values, 0, passed, 0, size);
            for (int place = 0; place < kept; place++) {
                keepLower(slots, place, size);
            }
        } else {
            for (int i = 0; i < size; i++) {
                offer(kept * (int) slots[i], in[0].values[i]);
            }
        }
    }

    private void keepLower(long[] slots, int place, int size) {
        for (int i = 0; i < size; i++) {
            int at = kept * (int) slots[i] + place;
            long lower = Math.min(least[at], passed[i]);
            passed[i] ^= least[at] ^ lower;
            least[at] = lower;
        }
    }

    private void offer(int first, long key) {
        int at = first + kept - 1;
        if (key < least[at]) {
            for (; at > first && key < least[at - 1]; at--) {
                least[at] = least[at - 1];
            }
            least[at] = key;
        }
    }

    @Override
    public void merge(Accumulator later, int first) {
        long[] other = ((Leaders) later).least;
        for (int at = 0; at < least.length; at++) {
            offer(at - at % kept, other[kept * first + at]);
        }
    }

    @Override
    public void finish(Batch slots) {
        for (int i = 0; i < slots.size; i++) {
            slots.values[i] = least[kept * (int) slots.values[i] + kept - 1];
        }
    }
}
