package furrow.engine.join;

import furrow.engine.column.Column;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;

/** A condition of a join that can only be tested pair by pair. */
@FunctionalInterface
public interface PairTest {
    /** Whether it holds for each pair. */
    Column holds(Join.Pairs pairs);

    default Join.Pairs keep(Job job, Join.Pairs pairs) {
        return pairs.at(job, RowSet.where(job, holds(pairs)));
    }
}
