package furrow.engine.window;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.StoredColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Loops;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Counts the different values in each frame, apart from missing ones. */
public final class MovingDistinct extends Tally {
    private final MemorySegment counts;
    private long different;

    private MovingDistinct(StoredColumn codes, MemorySegment counts) {
        super(codes);
        this.counts = counts;
    }

    public static Column of(Frames frames, Column values) {
        Job job = frames.window().job();
        Groups equal = Grouping.of(job, List.of(values));
        Column numbers = DerivedColumn.of(
                DataType.INTEGER,
                Loops.binary((id, missing) -> missing == 1 ? -1 : id)
                        .bounded(_ -> new Bounds(-1, equal.count(), false)),
                equal.ids(job),
                DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), values));
        StoredColumn codes = Columns.stored(job, frames.window().arranged(Columns.copy(job, numbers)));
        return frames.read(
                DataType.INTEGER,
                null,
                () -> new MovingDistinct(
                        codes, job.allocateZeroed(4 * equal.count()).segment()));
    }

    @Override
    void change(long code, int sign) {
        if (code >= 0) {
            int before = counts.getAtIndex(JAVA_INT, code);
            counts.setAtIndex(JAVA_INT, code, before + sign);
            different += Integer.signum(before + sign) - Integer.signum(before);
        }
    }

    @Override
    void answer(Batch out, int row) {
        out.values[row] = different;
    }
}
