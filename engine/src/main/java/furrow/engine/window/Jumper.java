package furrow.engine.window;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import furrow.engine.column.Batch;
import java.lang.foreign.MemorySegment;

/** The loops of {@link Jumping}. Like {@link Slider}, it is copied for each kind of fold, and so has no lambdas. */
final class Jumper implements Jumping.Worker {
    private static final int SHIFT = Jumping.SHIFT;
    private static final int BLOCK = 1 << SHIFT;

    private final Fold fold;
    private final long fewest;
    private final Jumping.Level[] levels;

    /** The total so far, and then the state that is being added to it. */
    private final long[] states;

    Jumper(Jumping.Task task) {
        fold = task.fold();
        fewest = task.fewest();
        levels = task.levels();
        states = new long[2 * fold.width()];
    }

    @Override
    public void load(long first, Batch xs, Batch ys) {
        MemorySegment lowest = levels[0].states();
        for (int i = 0; i < xs.size; i++) {
            if (xs.hasMissing && xs.isMissing(i)) {
                clear();
            } else {
                states[0] = 1;
                fold.start(states, 0, xs.values[i], ys.values[i]);
            }
            store(lowest, first + i);
        }
    }

    @Override
    public void sumUp(int depth, long firstBlock, long endBlock) {
        Jumping.Level level = levels[depth];
        MemorySegment ragged = level.ragged();
        for (long block = firstBlock; block < endBlock; block++) {
            long from = block << SHIFT;
            long to = Math.min(level.size(), from + BLOCK);
            clear();
            if (ragged == null) {
                addAll(level.states(), from, to);
            } else {
                fillRagged(level.states(), from, to, ragged);
            }
            if (to == from + BLOCK) {
                store(levels[depth + 1].states(), block);
            }
        }
    }

    /** It leaves the total of the block. */
    private void fillRagged(MemorySegment singles, long from, long to, MemorySegment ragged) {
        store(ragged, 2 * from + 1);
        for (long index = to - 1; index > from; index--) {
            add(singles, index);
            store(ragged, 2 * index + 1);
        }
        clear();
        for (long index = from; index < to; index++) {
            store(ragged, 2 * index);
            add(singles, index);
        }
        if (to < from + BLOCK) {
            store(ragged, 2 * to);
        }
    }

    @Override
    public void read(Batch[] edges, Batch out) {
        long[] starts = edges[0].values;
        long[] ends = edges[1].values;
        for (int i = 0; i < out.size; i++) {
            total(starts[i], ends[i]);
            if (states[0] < fewest) {
                out.setMissing(i);
            } else {
                out.values[i] = fold.result(states, 0);
            }
        }
    }

    private void total(long start, long end) {
        clear();
        long from = start;
        long to = end;
        int depth = 0;
        for (; depth < levels.length - 1 && to - from >= BLOCK; depth++) {
            Jumping.Level level = levels[depth];
            MemorySegment ragged = level.ragged();
            if (ragged == null) {
                addAll(level.states(), from, (from + BLOCK - 1) & -BLOCK);
                addAll(level.states(), to & -BLOCK, to);
            } else {
                add(ragged, 2 * from + 1);
                add(ragged, 2 * to);
            }
            from = (from + BLOCK - 1) >>> SHIFT;
            to >>>= SHIFT;
        }
        addAll(levels[depth].states(), from, to);
    }

    private void addAll(MemorySegment source, long from, long to) {
        if (fold instanceof Fold.OfOneValue simple) {
            long count = states[0];
            long value = states[1];
            for (long index = from; index < to; index++) {
                count += source.get(JAVA_LONG_UNALIGNED, 16 * index);
                value = simple.combine(value, source.get(JAVA_LONG_UNALIGNED, 16 * index + 8));
            }
            states[0] = count;
            states[1] = value;
            return;
        }
        for (long index = from; index < to; index++) {
            add(source, index);
        }
    }

    private void add(MemorySegment source, long index) {
        int width = fold.width();
        for (int k = 0; k < width; k++) {
            states[width + k] = source.getAtIndex(JAVA_LONG_UNALIGNED, index * width + k);
        }
        long count = states[0] + states[width];
        fold.merge(states, 0, 0, width);
        states[0] = count;
    }

    private void store(MemorySegment target, long index) {
        int width = fold.width();
        for (int k = 0; k < width; k++) {
            target.setAtIndex(JAVA_LONG_UNALIGNED, index * width + k, states[k]);
        }
    }

    private void clear() {
        for (int k = 0; k < fold.width(); k++) {
            states[k] = 0;
        }
    }
}
