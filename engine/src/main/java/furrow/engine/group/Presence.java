package furrow.engine.group;

import furrow.engine.column.Batch;

/** Whether a group has any value. Unlike a count, it has no more to do once every group has shown one. */
public final class Presence implements Accumulator {
    private final byte[] seen;
    private long unseen;

    public Presence(int slots, long groups) {
        seen = new byte[slots];
        // The last slot takes the rows that are left out, and is no group's.
        seen[slots - 1] = 1;
        unseen = groups;
    }

    @Override
    public boolean takesNaN() {
        return true;
    }

    @Override
    public boolean isSettled() {
        return unseen == 0;
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        long left = unseen;
        for (int i = 0; i < size; i++) {
            left += seen[(int) slots[i]] - 1;
            seen[(int) slots[i]] = 1;
        }
        unseen = left;
    }

    @Override
    public boolean add(Stretches stretches, Batch[] in) {
        for (int k = 0; k < stretches.count(); k++) {
            unseen += seen[stretches.slot(k)] - 1;
            seen[stretches.slot(k)] = 1;
        }
        return true;
    }

    @Override
    public void merge(Accumulator later, int first) {
        byte[] other = ((Presence) later).seen;
        for (int slot = 0; slot < seen.length; slot++) {
            seen[slot] |= other[first + slot];
        }
    }

    @Override
    public void finish(Batch slots) {
        for (int i = 0; i < slots.size; i++) {
            slots.values[i] = seen[(int) slots.values[i]];
        }
    }
}
