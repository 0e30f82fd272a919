package furrow.engine.group;

import furrow.engine.column.Batch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A hash table from 64-bit keys to numbers that are not negative. One thread may add while others look up. */
public final class KeyTable {
    static final long ABSENT = -1;

    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(long[].class);

    /** Pairs of a key and its number plus one, so that a lookup touches one cache line and zero means free. */
    private volatile long[] entries = new long[1 << 10];

    private int size;

    /** Scrambles a key one to one, so that its leading bits depend on all of it. */
    public static long mix(long key) {
        long product = key * 0x9E37_79B9_7F4A_7C15L;
        return (product ^ (product >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    }

    public static void mix(long[] keys, long[] mixed, int count) {
        for (int i = 0; i < count; i++) {
            mixed[i] = mix(keys[i]);
        }
    }

    int size() {
        return size;
    }

    /** Looks up the first keys of a batch, whose second child it uses, and returns whether all were present. */
    public boolean get(Batch keys, int count, long[] numbers) {
        long[] table = entries;
        long[] open = keys.child(1).values;
        mix(keys.values, numbers, count);
        for (int k = 0, left = lookOnce(table, keys.values, count, numbers, open); k < left; k++) {
            numbers[(int) open[k]] = search(table, keys.values[(int) open[k]]);
        }
        return areAllPresent(numbers, count);
    }

    /**
     * Replaces each hash by the number in its first slot, without a branch, and lists the keys that this does not settle. Among
     * them is 0, which a slot that is just being filled may seem to hold.
     */
    private static int lookOnce(long[] table, long[] keys, int count, long[] numbers, long[] open) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            int at = (int) (numbers[i] >>> 32) & (table.length - 2);
            long number = table[at + 1];
            long other = table[at] ^ keys[i];
            numbers[i] = number - 1;
            open[left] = i;
            left += (int) ((-number & (other | -other | ((keys[i] - 1) & ~keys[i]))) >>> 63);
        }
        return left;
    }

    private static long search(long[] table, long key) {
        int at = home(table, key);
        long number;
        while ((number = (long) ELEMENT.getAcquire(table, at + 1)) != 0 && table[at] != key) {
            at = (at + 2) & (table.length - 1);
        }
        return number - 1;
    }

    private static boolean areAllPresent(long[] numbers, int count) {
        long all = 0;
        for (int i = 0; i < count; i++) {
            all |= numbers[i];
        }
        return all >= 0;
    }

    /** Returns the key's number, which is the given one if the key is new. */
    public long putIfAbsent(long key, long number) {
        long[] table = entries;
        int at = find(table, key);
        if (table[at + 1] != 0) {
            return table[at + 1] - 1;
        }
        table[at] = key;
        ELEMENT.setRelease(table, at + 1, number + 1);
        // A second look mispredicts, so tables that fit the cache anyway are kept nearly empty.
        if (++size > table.length / (table.length < 1 << 16 ? 16 : 5)) {
            grow(table);
        }
        return number;
    }

    private void grow(long[] old) {
        long[] table = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != 0) {
                System.arraycopy(old, from, table, find(table, old[from]), 2);
            }
        }
        entries = table;
    }

    private static int find(long[] table, long key) {
        int at = home(table, key);
        while (table[at + 1] != 0 && table[at] != key) {
            at = (at + 2) & (table.length - 1);
        }
        return at;
    }

    private static int home(long[] table, long key) {
        return (int) (mix(key) >>> 32) & (table.length - 2);
    }
}
