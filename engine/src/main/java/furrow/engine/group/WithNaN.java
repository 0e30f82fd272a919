package furrow.engine.group;

import furrow.engine.column.Batch;

/** An accumulator that is given NaN as any other number, as SQL's aggregates are. */
public record WithNaN(Accumulator inner) implements Accumulator {
    @Override
    public boolean takesNaN() {
        return true;
    }

    @Override
    public void add(long[] slots, Batch[] in, int size) {
        inner.add(slots, in, size);
    }

    @Override
    public boolean add(Stretches stretches, Batch[] in) {
        return inner.add(stretches, in);
    }

    @Override
    public boolean allowsLanes() {
        return inner.allowsLanes();
    }

    @Override
    public void merge(Accumulator later, int first) {
        inner.merge(((WithNaN) later).inner, first);
    }

    @Override
    public void finish(Batch slots) {
        inner.finish(slots);
    }
}
