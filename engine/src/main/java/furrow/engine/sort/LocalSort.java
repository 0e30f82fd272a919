package furrow.engine.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A stable radix sort of signed keys and their items, for one thread and as many as fit its cache. */
final class LocalSort {
    private static final int INSERTION_LIMIT = 24;
    private static final int MOST_BITS = 16;

    long[] keys = new long[0];
    int[] items = new int[0];

    private long[] spareKeys = new long[0];
    private int[] spareItems = new int[0];
    private final List<int[]> countsByDepth = new ArrayList<>();

    /** Makes room for this many entries, which the caller then writes. */
    void reserve(int size) {
        if (keys.length < size) {
            int capacity = Math.max(size, 2 * keys.length);
            keys = new long[capacity];
            items = new int[capacity];
            spareKeys = new long[capacity];
            spareItems = new int[capacity];
        }
    }

    void sort(int from, int to) {
        if (to - from <= INSERTION_LIMIT || !distribute(from, to, 0)) {
            insertionSort(from, to);
        }
    }

    /**
     * Spreads the entries over about as many bins as there are entries, and crowded bins again. Returns whether that
     * sorted them; if not, each is within a few places of its own, which one insertion sort mends.
     */
    private boolean distribute(int from, int to, int depth) {
        long min = least(from, to);
        long span = greatest(from, to) - min;
        if (span == 0) {
            return true;
        }
        int bits = Math.min(MOST_BITS, 33 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(span) - bits);
        int bins = (int) (span >>> shift) + 1;
        int[] ends = counts(depth, bins);
        count(from, to, min, shift, ends);
        int largest = toStarts(ends, bins, from);
        scatter(from, to, min, shift, ends);
        if (shift > 0 && largest > INSERTION_LIMIT) {
            for (int bin = 0, start = from; bin < bins; start = ends[bin++]) {
                if (ends[bin] - start > INSERTION_LIMIT) {
                    distribute(start, ends[bin], depth + 1);
                }
            }
        }
        return shift == 0;
    }

    private long least(int from, int to) {
        long min = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, keys[i]);
        }
        return min;
    }

    private long greatest(int from, int to) {
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            max = Math.max(max, keys[i]);
        }
        return max;
    }

    private int[] counts(int depth, int bins) {
        if (depth == countsByDepth.size()) {
            countsByDepth.add(new int[bins]);
        } else if (countsByDepth.get(depth).length < bins) {
            countsByDepth.set(depth, new int[2 * bins]);
        } else {
            Arrays.fill(countsByDepth.get(depth), 0, bins, 0);
        }
        return countsByDepth.get(depth);
    }

    private void count(int from, int to, long min, int shift, int[] counts) {
        for (int i = from; i < to; i++) {
            counts[(int) ((keys[i] - min) >>> shift)]++;
        }
    }

    /** Turns counts into start positions, and returns the largest count. */
    private static int toStarts(int[] counts, int bins, int from) {
        int largest = 0;
        for (int bin = 0, start = from; bin < bins; bin++) {
            int count = counts[bin];
            counts[bin] = start;
            start += count;
            largest = Math.max(largest, count);
        }
        return largest;
    }

    private void scatter(int from, int to, long min, int shift, int[] next) {
        for (int i = from; i < to; i++) {
            int position = next[(int) ((keys[i] - min) >>> shift)]++;
            spareKeys[position] = keys[i];
            spareItems[position] = items[i];
        }
        System.arraycopy(spareKeys, from, keys, from, to - from);
        System.arraycopy(spareItems, from, items, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            if (key < keys[i - 1]) {
                int item = items[i];
                int at = i;
                do {
                    keys[at] = keys[at - 1];
                    items[at] = items[at - 1];
                } while (--at > from && key < keys[at - 1]);
                keys[at] = key;
                items[at] = item;
            }
        }
    }
}
