package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of whole numbers, dates or times, as one bit for each value in its range. It stays in cache where a table would not. */
public final class KeyBits implements Kernel.Test {
    /** They are on the heap: 16 MB, and half as much again for ranks. */
    private static final long MOST_BITS = 1L << 27;

    private static final int MOST_PARTS = 4;

    private final long least;
    private final long span;

    /** The bit after the range is clear, and stands for all values outside it. */
    private final long[] words;

    private boolean hasMissing;

    private KeyBits(Bounds bounds) {
        least = bounds.min();
        span = bounds.max() - bounds.min() + 1;
        words = new long[(int) (span / 64) + 1];
    }

    /** The set of a column's values, or null if they are too far apart for so many lookups to pay for it. */
    public static @Nullable KeyBits of(Job job, Column values, long lookups) {
        if (!suit(job, values, lookups)) {
            return null;
        }
        Bounds bounds = Columns.bounds(job, values);
        // Each thread fills a set of its own, if that is small beside its share of the values.
        long worthwhile = values.rows() / Math.max(job.tuning().morselRows(), (bounds.max() - bounds.min()) / 64);
        KeyBits[] parts = new KeyBits[Math.clamp(worthwhile, 1, Math.min(job.threads(), MOST_PARTS))];
        job.forEach(parts.length, k -> {
            parts[k] = new KeyBits(bounds);
            long from = values.rows() * k / parts.length;
            long to = values.rows() * (k + 1) / parts.length;
            Morsels.scan(job, values, from, to, (_, batch) -> parts[k].add(batch));
        });
        for (int k = 1; k < parts.length; k++) {
            parts[0].addAll(parts[k]);
        }
        return parts[0];
    }

    public static boolean suit(Job job, Column values, long lookups) {
        if (values.type().isDouble() || values.type().isText() || job.tuning().directSlots() == 0) {
            return false;
        }
        Bounds bounds = Columns.bounds(job, values);
        long reach = Math.min(MOST_BITS, 64 * (6 * values.rows() + lookups / 4 + 64));
        return !bounds.isEmpty() && Long.compareUnsigned(bounds.max() - bounds.min(), reach) < 0;
    }

    /** How many different values there are, apart from a missing one. */
    long size() {
        long size = 0;
        for (long word : words) {
            size += Long.bitCount(word);
        }
        return size;
    }

    /** What gives each key's place among the sorted members, and a missing value for any other key. */
    Kernel ranks() {
        int[] before = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            before[word] = before[word - 1] + Long.bitCount(words[word - 1]);
        }
        Kernel rank = (in, out) -> {
            long[] found = in[0].child(0).values;
            test(in[0], found);
            rank(in[0].values, before, out.values, out.size);
            for (int word = 0; word < out.words(); word++) {
                out.missing[word] |= ~found[word];
            }
            out.clipMask(out.missing);
            out.hasMissing = true;
            out.hasMissing = out.missingCount() > 0;
        };

        long size = size();
        return rank.bounded(_ -> Bounds.ofRows(size, true));
    }

    private void rank(long[] offsets, int[] before, long[] ranks, int size) {
        for (int i = 0; i < size; i++) {
            int word = (int) offsets[i] >>> 6;
            ranks[i] = (long) before[word] + Long.bitCount(words[word] & ((1L << offsets[i]) - 1));
        }
    }

    /** Whether each value is in the set. */
    @Override
    public void apply(Batch[] in, Batch out) {
        test(in[0], out.values);
        in[0].decideMissing(out.values, hasMissing);
    }

    /** It leaves the keys replaced by their offsets. */
    private void test(Batch keys, long[] mask) {
        toOffsets(keys.values, 64 * keys.words(), least, span);
        keys.masks().among(keys.values, keys.words(), words, mask);
    }

    /** The least of two numbers without sign, in a way that the JIT vectorizes. */
    private static void toOffsets(long[] keys, int size, long least, long span) {
        for (int i = 0; i < size; i++) {
            keys[i] = Math.min((keys[i] - least) ^ Long.MIN_VALUE, span ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
        }
    }

    @Override
    public boolean seesMissing() {
        return true;
    }

    @Override
    public Bounds bounds(List<Bounds> in) {
        Bounds keys = in.getFirst();
        return new Bounds(0, (hasMissing && keys.missing()) || hasAny(keys.min(), keys.max()) ? 1 : 0, false);
    }

    private boolean hasAny(long from, long to) {
        if (from > to || to < least || from > least + span - 1) {
            return false;
        }
        long first = Math.max(from, least) - least;
        long last = Math.min(to, least + span - 1) - least;
        for (int word = (int) (first >>> 6); word <= last >>> 6; word++) {
            long within =
                    (word == first >>> 6 ? -1L << first : -1) & (word == last >>> 6 ? -1L >>> (63 - (last & 63)) : -1);
            if ((words[word] & within) != 0) {
                return true;
            }
        }
        return false;
    }

    private void addAll(KeyBits other) {
        hasMissing |= other.hasMissing;
        for (int word = 0; word < words.length; word++) {
            words[word] |= other.words[word];
        }
    }

    private void add(Batch batch) {
        hasMissing |= batch.missingCount() > 0;
        long[] keys = batch.values;
        for (int i = 0, size = batch.fillMissingAlike() ? batch.size : 0; i < size; i++) {
            long at = keys[i] - least;

            words[(int) (at >>> 6)] |= 1L << at;
        }
    }
}
