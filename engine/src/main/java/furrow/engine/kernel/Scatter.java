package furrow.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes four-byte numbers to places in any order. Such writes would have the system save the pages of a spill file
 * over and over, so that is filled one window after the other, in memory, with a pass over the source for each.
 */
public final class Scatter {
    private static final int MORSELS_A_WINDOW = 1024;

    private final MemorySegment window;
    private final long first;
    private final long size;

    private Scatter(MemorySegment window, long first, long size) {
        this.window = window;
        this.first = first;
        this.size = size;
    }

    /**
     * Runs a pass, perhaps several times, and gives the numbers that it set.
     *
     * @param background 0 or -1 for the places that it leaves out; null if it sets all
     */
    public static Region fill(Job job, long count, @Nullable Integer background, Consumer<Scatter> pass) {
        Region target = RowNumbers.allocate(job, count);
        if (!target.isInFile()) {
            new Scatter(target.segment(), 0, count).run(job, background, pass);
            return target;
        }
        long most = Math.min(count, (long) MORSELS_A_WINDOW * job.tuning().morselRows());
        try (Lease lease = new Lease()) {
            MemorySegment window =
                    job.memory().allocateBeyondBudget(4 * most, lease).segment();
            for (long first = 0; first < count; first += most) {
                Scatter part = new Scatter(window, first, Math.min(most, count - first));
                part.run(job, background, pass);
                MemorySegment.copy(window, 0, target.segment(), 4 * first, 4 * part.size);
            }
        }
        return target;
    }

    private void run(Job job, @Nullable Integer background, Consumer<Scatter> pass) {
        if (background != null) {
            Morsels.forEach(
                    job,
                    size,
                    (_, from, to, _) ->
                            window.asSlice(4 * from, 4 * (to - from)).fill(background.byteValue()));
        }
        pass.accept(this);
    }

    public void set(long place, int number) {
        if (Long.compareUnsigned(place - first, size) < 0) {
            window.set(JAVA_INT_UNALIGNED, 4 * (place - first), number);
        }
    }
}
