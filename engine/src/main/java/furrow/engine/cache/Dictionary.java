package furrow.engine.cache;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Numbers the distinct texts of one column for all workers. A worker looks a batch up without a lock, in a view of
 * the entries that were complete when it began, and takes the lock once to add what it did not find.
 */
public final class Dictionary {
    private static final int MOST_ENTRIES = 1 << 24;
    private static final int MOST_BYTES = 1 << 29;
    private static final int CACHED_ENTRIES = 1 << 13;

    /** A slot has an entry in these bits, and in the others some of its hash, which spares looking at most other keys. */
    private static final int ENTRY = MOST_ENTRIES - 1;

    /** Marks the blocks that hold its codes. */
    final Block.Form form;

    private final AtomicLong heapBudget;
    private long charged;
    private boolean closed;

    /** Entries count from 1 in slots and keys, so that an empty slot leads to a key that no text has. */
    private int[] slots = new int[16];

    private long[] keys = {-1, -1, 0, 0, 0, 0, 0, 0};
    private int[] ends = new int[4];
    private byte[] bytes = new byte[32];
    private int size;

    /** The entries at one moment. The text of a code lies from {@code ends[code]} to {@code ends[code + 1]}. */
    record View(int[] slots, long[] keys, int[] ends, byte[] bytes, int size) {
        int byteCount() {
            return ends[size];
        }
    }

    Dictionary(Block.Form form, AtomicLong heapBudget) {
        this.form = form;
        this.heapBudget = heapBudget;
    }

    synchronized View view() {
        return new View(slots, keys, ends, bytes, size);
    }

    /** Gives its share of the heap back and takes no more entries. */
    synchronized void close() {
        closed = true;
        heapBudget.addAndGet(charged);
        charged = 0;
    }

    /** Puts the code of each present cell in its batch, unless there is no room. The keys must be computed. */
    boolean encode(Cells cells) {
        View view = view();
        loadFirstSlots(view.slots, cells.keys.hashes, cells.keys.pending, cells.batch.size);
        if (view.size > CACHED_ENTRIES) {
            skipCollisions(view.slots, cells.keys.hashes, cells.keys.pending, cells.batch.size);
            prefetchKeys(view.keys, cells.keys.pending, cells.batch.values, cells.batch.size);
        }
        boolean allMatch = compareKeys(view, cells.keys, cells.batch.values, cells.batch.size);
        if (allMatch && cells.keys.exact) {
            return true;
        }
        int count = cells.keys.exact
                ? listUnfound(cells.batch.values, cells.keys.pending, cells.batch.size)
                : listUnconfirmed(view, cells);
        count = search(view, cells, count);
        return count == 0 || addAll(cells, count);
    }

    /** Short loops free of branches, so that the cache misses of many rows overlap. */
    private static void loadFirstSlots(int[] slots, long[] hashes, int[] entries, int count) {
        int shift = Long.numberOfLeadingZeros(slots.length - 1);
        for (int row = 0; row < count; row++) {
            entries[row] = slots[(int) (hashes[row] >>> shift)];
        }
    }

    /** Moves each row on to the first slot that is empty or has its tag. That is nearly always in the same cache line. */
    private static void skipCollisions(int[] slots, long[] hashes, int[] entries, int count) {
        for (int row = 0; row < count; row++) {
            int tag = tag(hashes[row]);
            for (int slot = home(slots, hashes[row]); (entries[row] & ~ENTRY) != tag && entries[row] != 0; ) {
                slot = (slot + 1) & (slots.length - 1);
                entries[row] = slots[slot];
            }
        }
    }

    private static void prefetchKeys(long[] keys, int[] entries, long[] sink, int count) {
        for (int row = 0; row < count; row++) {
            sink[row] = keys[2 * (entries[row] & ENTRY)];
        }
    }

    private static int tag(long hash) {
        return (int) (hash >>> 8) & ~ENTRY;
    }

    /** Gives each row the code of its entry if the keys match, and otherwise -1. Returns whether all match. */
    private static boolean compareKeys(View view, TextKeys wanted, long[] codes, int count) {
        long[] keys = view.keys;
        int size = view.size;
        int[] entries = wanted.pending;
        long[] first = wanted.first;
        long[] second = wanted.second;
        long differences = 0;
        for (int row = 0; row < count; row++) {
            int entry = Math.min(size, entries[row] & ENTRY);
            long difference = (keys[2 * entry] ^ first[row]) | (keys[2 * entry + 1] ^ second[row]);
            codes[row] = (entry - 1) | (difference | -difference) >> 63;
            differences |= difference;
        }
        return differences == 0;
    }

    /** Apart from the comparison, where each store's place would wait for a cache miss and hold up the next loads. */
    private static int listUnfound(long[] codes, int[] rows, int count) {
        int unfound = 0;
        for (int row = 0; row < count; row++) {
            rows[unfound] = row;
            unfound += (int) (codes[row] >>> 63);
        }
        return unfound;
    }

    private static int listUnconfirmed(View view, Cells cells) {
        int count = 0;
        for (int row = 0; row < cells.batch.size; row++) {
            int code = (int) cells.batch.values[row];
            if (code < 0 || !sameText(view.bytes, view.ends, code, cells, row)) {
                cells.keys.pending[count++] = row;
            }
        }
        return count;
    }

    private static int search(View view, Cells cells, int count) {
        int[] pending = cells.keys.pending;
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = pending[i];
            if (!cells.batch.isMissing(row)) {
                int code = find(view, view.size, cells, row);
                cells.batch.values[row] = code;
                pending[left] = row;
                left += code >>> 31;
            }
        }
        return left;
    }

    /** The code of a cell among the first entries, or -1. */
    private static int find(View view, int size, Cells cells, int row) {
        long first = cells.keys.first[row];
        long second = cells.keys.second[row];
        int[] slots = view.slots;
        long hash = cells.keys.hashes[row];
        for (int slot = home(slots, hash); ; slot = (slot + 1) & (slots.length - 1)) {
            int tagged = slots[slot];
            int entry = tagged & ENTRY;
            if (entry == 0 || entry > size) {
                return -1;
            }
            if (tagged - entry == tag(hash)
                    && view.keys[2 * entry] == first
                    && view.keys[2 * entry + 1] == second
                    && sameText(view.bytes, view.ends, entry - 1, cells, row)) {
                return entry - 1;
            }
        }
    }

    private static boolean sameText(byte[] bytes, int[] ends, int code, Cells cells, int row) {
        return cells.to(row) - cells.from(row) <= TextKeys.LONGEST_EXACT
                || Arrays.equals(bytes, ends[code], ends[code + 1], cells.text, cells.from(row), cells.to(row));
    }

    private synchronized boolean addAll(Cells cells, int count) {
        View view = view();
        for (int i = 0; i < count; i++) {
            int row = cells.keys.pending[i];
            int code = find(view, size, cells, row);
            if (code < 0) {
                int length = cells.to(row) - cells.from(row);
                if (size + 2 > ends.length || ends[size] + length > bytes.length) {
                    if (!grow(length)) {
                        return false;
                    }
                    view = view();
                }
                code = add(cells, row, length);
            }
            cells.batch.values[row] = code;
        }
        return true;
    }

    private int add(Cells cells, int row, int length) {
        System.arraycopy(cells.text, cells.from(row), bytes, ends[size], length);
        ends[size + 1] = ends[size] + length;
        size++;
        keys[2 * size] = cells.keys.first[row];
        keys[2 * size + 1] = cells.keys.second[row];
        place(slots, size);
        return size - 1;
    }

    private void place(int[] table, int entry) {
        long hash = TextKeys.hash(keys[2 * entry], keys[2 * entry + 1]);
        int slot = home(table, hash);
        while (table[slot] != 0) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = tag(hash) | entry;
    }

    private static int home(int[] table, long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(table.length - 1));
    }

    /** Makes room for one more entry, in new arrays: other workers may be reading the old ones. */
    private boolean grow(int length) {
        int entries = size + 2 > ends.length ? 2 * ends.length : ends.length;
        long needed = (long) ends[size] + length;
        long byteCount = needed > bytes.length ? needed * 3 / 2 : bytes.length;
        int slotCount = entries * (entries <= 1 << 12 ? 8 : entries <= 1 << 21 ? 4 : 2);
        long more = 20L * entries + 4L * slotCount + byteCount - charged;
        if (closed || entries > MOST_ENTRIES || byteCount > MOST_BYTES) {
            return false;
        }
        charged += more;
        if (heapBudget.addAndGet(-more) < 0) {
            return false;
        }
        if (byteCount > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) byteCount);
        }
        if (entries > ends.length) {
            ends = Arrays.copyOf(ends, entries);
            keys = Arrays.copyOf(keys, 2 * entries);
            slots = new int[slotCount];
            for (int entry = 1; entry <= size; entry++) {
                place(slots, entry);
            }
        }
        return true;
    }
}
