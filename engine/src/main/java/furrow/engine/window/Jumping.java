package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.kernel.ClassCopies;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.memory.Lease;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Statistics of frames that follow no order, as those of a join do. The states of eight neighbours make one state of the
 * next level, and a frame takes its ragged ends from each level and the rest from the one above.
 */
final class Jumping {
    /** The power of two of the states in a block. */
    static final int SHIFT = 3;

    private static final ClassCopies JUMPERS = new ClassCopies(MethodHandles.lookup(), Jumper.class);

    private Jumping() {}

    /**
     * The states of one level.
     *
     * @param ragged for each index, the state of what precedes it in its block, and then that from it to the next start
     *     of a block. Null where too few frames would use them
     */
    record Level(long size, MemorySegment states, @Nullable MemorySegment ragged) {}

    /** What the threads share. */
    record Task(Fold fold, long fewest, Level[] levels) {}

    /** The loops of one thread. */
    interface Worker extends Frames.Reader {
        /** Writes the lowest states for a batch of positions. */
        void load(long first, Batch xs, Batch ys);

        /** Writes what follows from some blocks of a level. */
        void sumUp(int depth, long firstBlock, long endBlock);
    }

    /** The inputs go by position. */
    static Column of(Frames frames, Fold fold, DataType type, List<Column> inputs, long fewest) {
        Job job = frames.window().job();
        try (Lease lease = new Lease()) {
            Task task = new Task(fold, fewest, allocate(frames, fold, lease));
            Supplier<Worker> newWorker = () -> (Worker) JUMPERS.create(fold, task);
            Morsels.forEach(job, frames.window().rows(), (_, from, to, scratch) -> {
                Worker worker = newWorker.get();
                Batch ys = scratch.child(1);
                Morsels.scan(job, inputs.getFirst(), from, to, scratch.child(0), (at, xs) -> {
                    if (inputs.size() == 2) {
                        inputs.getLast().read(at, xs.size, ys);
                        xs.addMissing(ys);
                    }
                    worker.load(at, xs, ys);
                });
            });
            for (int level = 0; level < task.levels.length - 1; level++) {
                int depth = level;
                long blocks = (task.levels[depth].size >>> SHIFT) + 1;
                Morsels.forEach(job, blocks, (_, from, to, _) -> newWorker.get().sumUp(depth, from, to));
            }
            return frames.read(type, null, newWorker::get);
        }
    }

    /** As many levels as leave the longest frame with two blocks on the last. */
    private static Level[] allocate(Frames frames, Fold fold, Lease lease) {
        Job job = frames.window().job();
        long longest = Columns.exactBounds(job, frames.sizesByPosition()).max();
        long bytes = (long) Long.BYTES * fold.width();
        List<Level> levels = new ArrayList<>();
        boolean last = false;
        for (long size = frames.window().rows(); !last; size >>>= SHIFT, longest >>= SHIFT) {
            last = longest <= 2 << SHIFT;
            boolean ragged = !last && frames.count() > size >>> SHIFT;
            levels.add(new Level(
                    size,
                    job.allocate(size * bytes, lease).segment(),
                    ragged ? job.allocate(2 * (size + 1) * bytes, lease).segment() : null));
        }
        return levels.toArray(Level[]::new);
    }
}
