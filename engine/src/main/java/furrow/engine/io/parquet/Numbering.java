package furrow.engine.io.parquet;

import furrow.engine.column.Bounds;
import furrow.engine.group.KeyTable;
import java.util.Arrays;

/** Numbers the different keys of a chunk in the order in which they appear, unless they are too many. */
final class Numbering {
    /** The number of each key. */
    final int[] codes;

    /** Where the key of each number first appears. */
    final int[] firsts;

    int size;

    /** A key's number, counted from 1. */
    private final int[] slots;

    private final long[] distinct;
    private final long[] seen;

    Numbering(int capacity) {
        codes = new int[capacity];
        firsts = new int[capacity];
        distinct = new long[capacity + 1];
        slots = new int[slotsFor(capacity)];
        seen = new long[slots.length / Long.SIZE];
    }

    private static int slotsFor(int count) {
        return Math.max(1 << 10, 2 * Integer.highestOneBit(2 * count - 1));
    }

    /** Returns whether there are at most so many different keys. If not, the numbers are of no use. */
    boolean number(long[] keys, int count, int most) {
        size = 0;
        if (count == 0) {
            return true;
        }
        Bounds bounds = Bounds.of(keys, 0, count, false);
        int slotCount = slotsFor(count);
        if (Long.compareUnsigned(bounds.max() - bounds.min(), slotCount) < 0) {
            Arrays.fill(slots, 0, (int) (bounds.max() - bounds.min()) + 1, 0);
            numberByPlace(keys, count, bounds.min());
        } else if (most < count && estimate(keys, count, slotCount) > most) {
            return false;
        } else {
            Arrays.fill(slots, 0, slotCount, 0);
            numberByHash(keys, count, slotCount - 1);
        }
        return size <= most;
    }

    private void numberByPlace(long[] keys, int count, long least) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) (keys[i] - least);
            int number = slots[slot];
            // Without a branch, which would often mispredict while the keys are many.
            int fresh = (number - 1) >>> 31;
            firsts[found] = i;
            found += fresh;
            number |= found & -fresh;
            slots[slot] = number;
            codes[i] = number - 1;
        }
        size = found;
    }

    private void numberByHash(long[] keys, int count, int mask) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            int slot = home(key, mask);
            int number;
            while ((number = slots[slot]) != 0 && distinct[number] != key) {
                slot = (slot + 1) & mask;
            }
            if (number == 0) {
                firsts[found] = i;
                number = ++found;
                distinct[number] = key;
                slots[slot] = number;
            }
            codes[i] = number - 1;
        }
        size = found;
    }

    /** About how many keys differ, from the share of slots that none hits. That is much quicker than numbering them. */
    private double estimate(long[] keys, int count, int slotCount) {
        int words = slotCount / Long.SIZE;
        Arrays.fill(seen, 0, words, 0);
        for (int i = 0; i < count; i++) {
            int slot = home(keys[i], slotCount - 1);
            seen[slot >>> 6] |= 1L << slot;
        }
        int hit = 0;
        for (int word = 0; word < words; word++) {
            hit += Long.bitCount(seen[word]);
        }
        return -slotCount * Math.log(1 - (double) hit / slotCount);
    }

    private static int home(long key, int mask) {
        return (int) (KeyTable.mix(key) >>> 32) & mask;
    }
}
