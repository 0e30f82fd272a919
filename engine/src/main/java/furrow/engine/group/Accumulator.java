package furrow.engine.group;

import furrow.engine.column.Batch;

/** The running state of one aggregate for many slots. It never sees a missing value and must not change its input. */
public interface Accumulator {
    void add(long[] slots, Batch[] in, int size);

    /** Adds rows that all belong to slot 0, which most aggregates can do faster. */
    default void addToFirst(long[] zeros, Batch[] in, int size) {
        add(zeros, in, size);
    }

    /** Takes in a state of the same class, made from later rows. */
    void merge(Accumulator later);

    /** Replaces each slot number in the batch by that slot's result. */
    void finish(Batch slots);
}
