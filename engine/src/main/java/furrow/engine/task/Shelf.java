package furrow.engine.task;

import furrow.engine.memory.Lease;
import furrow.engine.memory.Memory;
import furrow.engine.memory.Region;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps what a table acquires after it was made: the pieces that its columns load, and the file that they come from. To
 * a lease it is one region, so whoever holds the table holds all of that, however late it arrives.
 */
public final class Shelf {
    private final Workers alone;
    private final Memory memory;
    private final Tuning tuning;
    private final Lease contents = new Lease();
    private final Set<Region> mappings = ConcurrentHashMap.newKeySet();
    private final Region handle;

    /** A shelf that the job's lease holds. */
    public Shelf(Job job) {
        this(job, () -> {});
    }

    /** A shelf that runs an action when its last holder lets go. */
    public Shelf(Job job, Runnable whenFreed) {
        alone = job.workers().withThreads(1);
        memory = job.memory();
        tuning = job.tuning();
        Runnable free = () -> {
            contents.close();
            whenFreed.run();
        };
        handle = memory.standIn(free, () -> mappings.stream().allMatch(Region::isWhole), job.lease());
    }

    public void regions(Consumer<Region> visitor) {
        visitor.accept(handle);
    }

    /** Keeps a region for as long as the shelf lasts. */
    public void hold(Region region) {
        if (!region.equals(handle)) {
            contents.hold(region);
        }
    }

    /** Like {@link #hold}, for a region that is read from now on. Each job then checks first that it is whole. */
    public void holdForReading(Region region) {
        hold(region);
        if (!region.equals(handle) && region.canBeCut() && mappings.add(region)) {
            region.requireWhole();
        }
    }

    /**
     * Runs an action on this thread, in a job whose memory is meant to last. It is cancelled with the job that this
     * thread works for. What the shelf does not hold by the end is freed.
     */
    public <T> T fill(Function<Job, T> action) {
        Job served = Job.ofThisThread();
        Monitor monitor = served == null
                ? new Monitor("", Monitor.Detail.STEPS)
                : served.monitor().trial();
        List<Region> self = List.of(handle);
        Region.beginRead(self);
        try (Job job = Job.lasting(alone, memory, tuning, monitor)) {
            return action.apply(job);
        } finally {
            Region.endRead(self);
        }
    }
}
