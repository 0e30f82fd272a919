package furrow.engine.io.parquet;

import furrow.engine.memory.Memory;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import org.jspecify.annotations.Nullable;

/** A buffer that is used over and over, and freed with its job. It stays in RAM whatever the budget. */
final class Scratch {
    private final Job job;
    private @Nullable Region region;

    Scratch(Job job) {
        this.job = job;
    }

    /** Room of undefined content, in place of what it gave before. */
    Bytes take(long count) {
        long needed = count + Bytes.PADDING;
        if (region == null || region.segment().byteSize() < needed) {
            if (region != null) {
                job.free(region);
            }
            Memory memory = job.memory();
            region = memory.hasRoomFor(2 * needed)
                    ? memory.allocate(needed, job.lease(), job.monitor()::checkCancelled)
                    : memory.allocateBeyondBudget(needed, job.lease());
        }
        return new Bytes(region.segment(), 0, count);
    }
}
