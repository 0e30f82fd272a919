package furrow.engine.window;

import furrow.engine.column.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Moves one piece of a frame along the positions, at a constant cost for each. The piece is a tail, for each start of
 * which the state is ready, and a head, which grows. When the tail is used up, both are made anew. Nothing is ever
 * subtracted, so rounding errors do not pile up, and an infinity is gone when it has left the frame.
 *
 * <p>Each kind of fold gets its own copy of this class, in which the JIT inlines it. So it has no lambdas.
 */
final class Slider implements Moving.Piece {
    private static final int PAGES = 4;

    private final Moving.Task task;
    private final Fold fold;
    private final long rows;
    private final int longestTail;
    private final Batch[] inputs;

    /** The states of the answers for a batch, two spare ones, the head, the tails, and some pages of single rows. */
    private final long[] states;

    private final int spare;
    private final int head;
    private final int tails;
    private final int singles;
    private final long[] pages = {-1, -1, -1, -1};
    private long base;
    private long pivot;
    private long end;

    Slider(Moving.Task task) {
        this.task = task;
        fold = task.fold();
        rows = task.rows();
        longestTail = task.longestTail();
        inputs = new Batch[] {new Batch(rows), new Batch(rows)};
        spare = fold.width() * (int) Math.min(Batch.ROWS, task.frames());
        head = spare + 2 * fold.width();
        tails = head + fold.width();
        singles = tails + (longestTail + 1) * fold.width();
        states = new long[singles + (int) Math.min(rows, PAGES * Batch.ROWS) * fold.width()];
    }

    @Override
    public void forget() {
        base = Long.MAX_VALUE;
    }

    @Override
    public long[] slide(Batch starts, Batch ends, long @Nullable [] others) {
        int width = fold.width();
        for (int i = 0; i < starts.size; ) {
            long from = starts.values[i];
            long to = ends.values[i];
            if (from < base || from > pivot || to < end) {
                restart(from, to);
            } else if (to == end + 1) {
                merge(head, head, single(end));
            } else if (to > end) {
                addToHead(end, to);
            }
            end = to;
            merge(i++ * width, tails + (int) (from - base) * width, head);
            if (fold instanceof Fold.OfOneValue simple && end < rows) {
                i = advance(simple, starts.values, ends.values, i, starts.size);
            } else if (isSpreadOfOne() && end < rows) {
                i = advanceSpread(starts.values, ends.values, i, starts.size);
            }
        }
        for (int at = 0; others != null && at < starts.size * width; at += width) {
            mergeFrom(others, at, at);
        }
        return states;
    }

    /** Goes on for as long as each frame ends one row after the last and needs nothing made anew. Returns how far. */
    private int advance(Fold.OfOneValue simple, long[] starts, long[] ends, int first, int size) {
        long[] all = states;
        int next = single(end) - 2 * first;
        int last = (int) Math.min(size, first + Batch.ROWS - (end & (Batch.ROWS - 1)));
        long lead = end + 1 - first;
        long least = base;
        long most = pivot;
        int tailOfZero = tails - 2 * (int) least;
        long count = all[head];
        long value = all[head + 1];
        int i = first;
        for (; i < last && ends[i] == lead + i && starts[i] >= least && starts[i] <= most; i++) {
            count += all[next + 2 * i];
            value = simple.combine(value, all[next + 2 * i + 1]);
            int tail = tailOfZero + 2 * (int) starts[i];
            all[2 * i] = all[tail] + count;
            all[2 * i + 1] = simple.combine(all[tail + 1], value);
        }
        all[head] = count;
        all[head + 1] = value;
        end += i - first;
        return i;
    }

    private boolean isSpreadOfOne() {
        return fold instanceof Spread spread && !spread.paired();
    }

    /** Like {@link #advance}: first all the heads, and then each with its tail. */
    private int advanceSpread(long[] starts, long[] ends, int first, int size) {
        int width = fold.width();
        int last = (int) Math.min(size, first + Batch.ROWS - (end & (Batch.ROWS - 1)));
        int stop = first;
        while (stop < last && ends[stop] == end + 1 + stop - first && starts[stop] >= base && starts[stop] <= pivot) {
            stop++;
        }
        if (stop > first) {
            Spread.accumulate(states, head, single(end), first * width, width, stop - first);
            System.arraycopy(states, (stop - 1) * width, states, head, width);
            end += stop - first;
        }
        for (int i = first; i < stop; i++) {
            merge(i * width, i * width, tails + (int) (starts[i] - base) * width);
        }
        return stop;
    }

    @Override
    public void finish(Batch out) {
        int width = fold.width();
        long fewest = task.fewest();
        for (int i = 0; i < out.size; i++) {
            if (states[i * width] < fewest) {
                out.setMissing(i);
            } else {
                out.values[i] = fold.result(states, i * width);
            }
        }
    }

    private void restart(long from, long to) {
        int width = fold.width();
        base = from;
        pivot = Math.min(to, from + longestTail);
        int tail = tails + (int) (pivot - from) * width;
        clear(tail);
        long count = 0;
        long value = 0;
        for (long position = pivot - 1; position >= from; position--, tail -= width) {
            int at = single(position);
            if (fold instanceof Fold.OfOneValue simple) {
                count += states[at];
                value = simple.combine(value, states[at + 1]);
                states[tail - 2] = count;
                states[tail - 1] = value;
            } else if (isSpreadOfOne()) {
                int others = (int) Math.min(position - from, position & (Batch.ROWS - 1));
                Spread.accumulate(states, tail, at, tail - width, -width, others + 1);
                position -= others;
                tail -= others * width;
            } else {
                merge(tail - width, tail, at);
            }
        }
        clear(head);
        if (pivot < to) {
            addToHead(pivot, to);
        }
    }

    /** Long stretches are taken from a tree of states, which all threads fill as they need it. */
    private void addToHead(long from, long to) {
        int shift = task.leafShift();
        for (long at = from; at < to; ) {
            if (to - at < 1L << shift || Long.numberOfTrailingZeros(at) < shift) {
                merge(head, head, single(at++));
            } else {
                long size = Long.lowestOneBit(at | Long.highestOneBit(to - at));
                mergeFrom(node(at, size), 0, head);
                at += size;
            }
        }
    }

    private long[] node(long from, long size) {
        int index = (int) ((2 * from + size) >>> task.leafShift());
        long[] known = task.nodes().get(index);
        if (known != null) {
            return known;
        }
        if (size == 1L << task.leafShift()) {
            clear(spare);
            for (long position = from; position < from + size; position++) {
                merge(spare, spare, single(position));
            }
        } else {
            long[] first = node(from, size / 2);
            long[] second = node(from + size / 2, size / 2);
            System.arraycopy(first, 0, states, spare, fold.width());
            mergeFrom(second, 0, spare);
        }
        long[] state = Arrays.copyOfRange(states, spare, spare + fold.width());
        task.nodes().set(index, state);
        return state;
    }

    /** Where the state of one position is. */
    private int single(long position) {
        long page = position >>> Integer.numberOfTrailingZeros(Batch.ROWS);
        if (pages[(int) page & (PAGES - 1)] != page) {
            load(page);
        }
        return singles + ((int) position & (PAGES * Batch.ROWS - 1)) * fold.width();
    }

    private void load(long page) {
        task.read(page * Batch.ROWS, inputs);
        pages[(int) page & (PAGES - 1)] = page;
        int width = fold.width();
        int first = singles + ((int) page & (PAGES - 1)) * Batch.ROWS * width;
        Batch xs = inputs[0];
        long[] ys = inputs[1].values;
        for (int i = 0; i < xs.size; i++) {
            states[first + i * width] = 1;
            fold.start(states, first + i * width, xs.values[i], ys[i]);
        }
        for (int word = 0; xs.hasMissing && word < xs.words(); word++) {
            for (long bits = xs.missing[word]; bits != 0; bits &= bits - 1) {
                clear(first + (64 * word + Long.numberOfTrailingZeros(bits)) * width);
            }
        }
    }

    private void mergeFrom(long[] others, int other, int own) {
        System.arraycopy(others, other, states, spare + fold.width(), fold.width());
        merge(own, own, spare + fold.width());
    }

    private void merge(int to, int first, int second) {
        long count = states[first] + states[second];
        fold.merge(states, to, first, second);
        states[to] = count;
    }

    private void clear(int at) {
        for (int k = 0; k < fold.width(); k++) {
            states[at + k] = 0;
        }
    }
}
