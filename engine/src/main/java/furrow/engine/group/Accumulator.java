package furrow.engine.group;

import furrow.engine.column.Batch;

/** The running state of one aggregate for many slots. It never sees a missing value and must not change its input. */
public interface Accumulator {
    void add(long[] slots, Batch[] in, int size);

    /** Adds rows that come in long stretches, if the aggregate has a faster way for those. Returns whether it has. */
    default boolean add(Stretches stretches, Batch[] in) {
        return false;
    }

    /** Whether rows may be dealt out among several states in turn. Not if values that offset each other must stay together. */
    default boolean allowsLanes() {
        return false;
    }

    /** Whether NaN reaches it as a value even where missing values are left out. */
    default boolean takesNaN() {
        return false;
    }

    /** Whether no further row could change any result. */
    default boolean isSettled() {
        return false;
    }

    /** Takes in the state of other rows, which one of the same class has in its slots from {@code first} on. */
    void merge(Accumulator later, int first);

    /** Replaces each slot number in the batch by that slot's result. */
    void finish(Batch slots);
}
