package furrow.engine.chart;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The state of one pass over some columns. Each slice of the rows fills its own, and they are merged in order. */
abstract class Reduction<T extends Reduction<T>> {
    private static final int MOST_SLICES = 32;
    private static final int MOST_LARGE_STATES = 4;
    private static final long MANY_CELLS = 1 << 13;
    private static final long VERY_MANY_CELLS = 1 << 17;

    /** Takes in some rows without reading them, if their block statistics tell all that matters. */
    abstract boolean settle(long from, long to);

    /** Takes in a batch of each column, and may overwrite them. */
    abstract void add(Batch[] batches);

    abstract void merge(T later);

    /** How many values, bins or cells the rows are reduced to. */
    abstract long size();

    static <T extends Reduction<T>> T run(Job job, String name, Supplier<T> newState, List<Column> columns) {
        try (Job.Step step = job.step(name)) {
            long rows = columns.getFirst().rows();
            long size = job.tuning().morselRows();
            int morsels = Morsels.count(job, rows);
            T first = newState.get();
            // Settled first, so that the workers share evenly what is left, as after a zoom.
            int[] unread = IntStream.range(0, morsels)
                    .filter(morsel -> !first.settle(morsel * size, Math.min(rows, (morsel + 1) * size)))
                    .toArray();
            int slices = Math.min(unread.length, slicesFor(job, first.size()));
            AtomicReferenceArray<T> states = new AtomicReferenceArray<>(slices);
            job.forEach(slices, slice -> {
                T state = slice == 0 ? first : newState.get();
                Batch[] batches = columns.stream().map(_ -> new Batch()).toArray(Batch[]::new);
                for (int at = unread.length * slice / slices; at < unread.length * (slice + 1) / slices; at++) {
                    long from = unread[at] * size;
                    read(job, columns, from, Math.min(rows, from + size), batches, state);
                }
                states.set(slice, state);
            });
            IntStream.range(1, slices).forEach(slice -> first.merge(states.get(slice)));
            step.rows(rows, first.size());
            int skipped = morsels - unread.length;
            step.note(skipped == 0 ? "" : "skipped " + skipped + " of " + morsels + " blocks");
            return first;
        }
    }

    /** A large state is slow to fill, since at first most rows set a new extreme, and it takes much memory. */
    private static int slicesFor(Job job, long cells) {
        int wanted = cells < MANY_CELLS ? 4 * job.threads() : job.threads();
        return Math.min(wanted, cells < VERY_MANY_CELLS ? MOST_SLICES : MOST_LARGE_STATES);
    }

    private static void read(Job job, List<Column> columns, long from, long to, Batch[] batches, Reduction<?> state) {
        Morsels.scan(job, columns.getFirst(), from, to, batches[0], (at, batch) -> {
            for (int other = 1; other < batches.length; other++) {
                columns.get(other).read(at, batch.size, batches[other]);
            }
            state.add(batches);
        });
    }
}
