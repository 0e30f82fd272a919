package furrow.engine.column;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;

/** Numbers different texts as they first appear, on the heap and on one thread. */
public final class DistinctTexts {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final TextBuffer entries = new TextBuffer();

    /** Half of a text's hash, above its number counted from 1. */
    private long[] slots = new long[64];

    public TextBuffer entries() {
        return entries;
    }

    public int numberOf(byte[] bytes, int from, int to) {
        int hash = (int) HASHER.hashBytesToLong(bytes, from, to - from);
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int entry = (int) slots[slot] - 1;
            if (slots[slot] >> Integer.SIZE == hash
                    && Arrays.equals(entries.bytes(), entries.start(entry), entries.end(entry), bytes, from, to)) {
                return entry;
            }
        }
        entries.add(bytes, from, to);
        slots[slot] = (long) hash << Integer.SIZE | entries.size();
        if (2 * entries.size() > slots.length) {
            grow();
        }
        return entries.size() - 1;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[4 * old.length];
        for (long taken : old) {
            if (taken != 0) {
                int slot = (int) (taken >> Integer.SIZE) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = taken;
            }
        }
    }
}
