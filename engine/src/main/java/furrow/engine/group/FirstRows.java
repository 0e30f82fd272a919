package furrow.engine.group;

import furrow.engine.kernel.Scatter;
import furrow.engine.sort.Partitions;
import furrow.engine.task.Job;
import java.util.Arrays;

/**
 * Finds for each row of a partition the first one with its key, on one thread. A hash table's branches would mispredict, so
 * it works in rounds without any: each slot takes the first row that falls on it, and the rows whose slot went to another
 * key try again with another hash.
 */
final class FirstRows {
    private static final int LEAST_ROOM = 1 << 16;

    private long[] keys = {};
    private int[] rows = {};
    private int[] firsts = {};
    private int[] open = {};
    private int[] homes = {};
    private int[] slots = {};

    /** Sets how far back the first row is, for the rows that are not the first. A long partition comes in parts. */
    void measure(Job job, Partitions parts, int bucket, Scatter distances) {
        int kept = 0;
        for (int done = 0, count; done < parts.size(bucket); done += count) {
            job.monitor().checkCancelled();
            count = Math.min(
                    parts.size(bucket) - done,
                    Math.max(kept, Math.min(LEAST_ROOM, job.tuning().localSortRows())));
            reserve(kept + count);
            parts.load(parts.start(bucket) + done, count, keys, rows, kept);
            find(kept + count);
            report(kept, kept + count, distances);
            kept = done + count < parts.size(bucket) ? keepFirsts(kept + count) : 0;
        }
    }

    private void reserve(int size) {
        if (size > keys.length) {
            int room = size + size / 4;
            keys = Arrays.copyOf(keys, room);
            rows = Arrays.copyOf(rows, room);
            firsts = new int[room];
            open = new int[room];
            homes = new int[room];
            slots = new int[slotsFor(room)];
        }
    }

    private static int slotsFor(int rows) {
        return 2 * Integer.highestOneBit(rows + rows / 2);
    }

    private void find(int size) {
        count(open, size);
        for (int count = size, round = 0; count > 0; round++) {
            place(
                    keys,
                    open,
                    count,
                    KeyTable.mix(round + 1) | 1,
                    Long.numberOfLeadingZeros(slotsFor(count) - 1),
                    homes,
                    slots);
            count = settle(keys, open, count, homes, slots, firsts);
        }
    }

    private static void count(int[] numbers, int size) {
        for (int i = 0; i < size; i++) {
            numbers[i] = i;
        }
    }

    /** Backward, so that the first row is the last to write. */
    private static void place(
            long[] keys, int[] open, int count, long multiplier, int shift, int[] homes, int[] slots) {
        for (int k = count - 1; k >= 0; k--) {
            int home = (int) ((keys[open[k]] * multiplier) >>> shift);
            homes[k] = home;
            slots[home] = open[k];
        }
    }

    private static int settle(long[] keys, int[] open, int count, int[] homes, int[] slots, int[] firsts) {
        int left = 0;
        for (int k = 0; k < count; k++) {
            int i = open[k];
            int first = slots[homes[k]];
            long difference = keys[first] ^ keys[i];
            firsts[i] = first;
            open[left] = i;
            left += (int) ((difference | -difference) >>> 63);
        }
        return left;
    }

    /** The scattered writes have a loop of their own, in which their cache misses overlap. */
    private void report(int from, int to, Scatter distances) {
        int followers = 0;
        for (int i = from; i < to; i++) {
            open[followers] = i;
            followers += (firsts[i] - i) >>> 31;
        }
        for (int k = 0; k < followers; k++) {
            distances.set(rows[open[k]], rows[open[k]] - rows[firsts[open[k]]]);
        }
    }

    /** They stay ahead of the next part's rows, and so win again. */
    private int keepFirsts(int size) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            keys[kept] = keys[i];
            rows[kept] = rows[i];
            kept += 1 - ((firsts[i] - i) >>> 31);
        }
        return kept;
    }
}
