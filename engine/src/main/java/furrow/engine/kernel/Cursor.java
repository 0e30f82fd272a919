package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.task.Job;

/** Reads some rows of a column one by one, for loops that carry a state from row to row. */
public final class Cursor {
    private final Job job;
    private final Column column;
    private final long end;
    private final Batch batch;
    private long position;
    private int index = -1;

    public Cursor(Job job, Column column, long from, long to) {
        this.job = job;
        this.column = column;
        this.position = from;
        this.end = to;
        this.batch = new Batch(to - from);
    }

    /** Moves to the next row and returns its value. */
    public long next() {
        if (++index >= batch.size) {
            refill();
        }
        return batch.values[index];
    }

    /** Whether the value that {@link #next} last returned is missing. */
    public boolean wasMissing() {
        return batch.hasMissing && batch.isMissing(index);
    }

    private void refill() {
        job.monitor().checkCancelled();
        column.read(position, (int) Math.min(Batch.ROWS, end - position), batch);
        position += batch.size;
        index = 0;
    }
}
