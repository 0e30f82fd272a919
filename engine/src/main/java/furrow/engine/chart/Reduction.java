package furrow.engine.chart;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The state of one pass over some columns. Each slice of the rows fills its own, and they are merged in order. */
abstract class Reduction<T extends Reduction<T>> {
    private static final int MOST_SLICES = 32;

    /** Takes in some rows without reading them, if their block statistics tell all that matters. */
    abstract boolean settle(long from, long to);

    /** Takes in a batch of keys from each column. */
    abstract void add(Batch[] keys);

    abstract void merge(T later);

    /** How many values, bins or cells the rows are reduced to. */
    abstract long size();

    static <T extends Reduction<T>> T run(Job job, String name, Supplier<T> newState, Column... columns) {
        try (Job.Step step = job.step(name)) {
            long rows = columns[0].rows();
            long size = job.tuning().morselRows();
            long morsels = Morsels.count(job, rows);
            int slices = Math.clamp(morsels, 1, Math.min(MOST_SLICES, 4 * job.threads()));
            List<T> states = Stream.generate(newState).limit(slices).toList();
            LongAdder skipped = new LongAdder();
            job.forEach(slices, slice -> {
                T state = states.get(slice);
                Batch[] keys = Stream.of(columns).map(_ -> new Batch()).toArray(Batch[]::new);
                for (long morsel = morsels * slice / slices; morsel < morsels * (slice + 1) / slices; morsel++) {
                    long to = Math.min(rows, (morsel + 1) * size);
                    if (state.settle(morsel * size, to)) {
                        skipped.increment();
                    } else {
                        read(job, columns, morsel * size, to, keys, state);
                    }
                }
            });
            states.stream().skip(1).forEach(states.getFirst()::merge);
            step.rows(rows, states.getFirst().size());
            step.note(skipped.sum() == 0 ? "" : "skipped " + skipped + " of " + morsels + " blocks");
            return states.getFirst();
        }
    }

    private static void read(Job job, Column[] columns, long from, long to, Batch[] keys, Reduction<?> state) {
        Morsels.scan(job, columns[0], from, to, keys[0], (at, batch) -> {
            Range.toKeys(batch, columns[0].type());
            for (int other = 1; other < columns.length; other++) {
                columns[other].read(at, batch.size, keys[other]);
                Range.toKeys(keys[other], columns[other].type());
            }
            state.add(keys);
        });
    }
}
