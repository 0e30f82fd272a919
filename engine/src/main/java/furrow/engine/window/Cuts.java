package furrow.engine.window;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.task.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The positions of a window, cut into runs: its partitions, or its sets of peers. Its columns go by position, and are only for reading in order. */
final class Cuts {
    private final long rows;

    /** The first position of each run, and last, the number of rows. Null if each position is a run. */
    private final @Nullable StoredColumn starts;

    private Cuts(long rows, @Nullable StoredColumn starts) {
        this.rows = rows;
        this.starts = starts;
    }

    static Cuts at(Job job, Column starts) {
        return new Cuts(Columns.get(starts, starts.rows() - 1), Columns.stored(job, starts));
    }

    static Cuts everywhere(long rows) {
        return new Cuts(rows, null);
    }

    /** Where the run of each position starts. */
    Column firsts() {
        return moved(-rows);
    }

    /** Where the run after that of each position starts. */
    Column ends() {
        return moved(rows);
    }

    /** Each position plus a distance, but not beyond the first position and the end of its run. */
    Column moved(long distance) {
        return starts == null
                ? new SequenceColumn(distance > 0 ? 1 : 0, rows)
                : byPosition(new Locator(starts, distance, false));
    }

    /** The number of each position's run. */
    Column numbers() {
        return starts == null ? new SequenceColumn(0, rows) : byPosition(new Locator(starts, 0, true));
    }

    /** Where the run starts that comes so many after that of each position, or else the nearest position there is. */
    Column firstsOfLater(long runs) {
        if (runs == 0 || runs == 1) {
            return runs == 0 ? firsts() : ends();
        }
        Column edges = starts == null ? new SequenceColumn(0, rows + 1) : starts;
        long last = edges.rows() - 1;
        Kernel later = Loops.unary(run -> Math.clamp(run + runs, 0, last));
        return GatheredColumn.of(edges, DerivedColumn.of(DataType.INTEGER, later, numbers()));
    }

    /** For each of some positions, the number of its run. */
    Column numbersAt(Column positions) {
        if (starts == null) {
            return positions;
        }
        Locator locator = new Locator(starts, 0, true);
        return DerivedColumn.of(DataType.INTEGER, Loops.unary(position -> locator.runOf(position, 0)), positions);
    }

    private Column byPosition(Kernel kernel) {
        return DerivedColumn.of(
                DataType.INTEGER, kernel.bounded(_ -> Bounds.ofRows(rows + 1, false)), new SequenceColumn(0, rows));
    }

    private record Locator(StoredColumn starts, long distance, boolean numbering) implements Kernel {
        @Override
        public void apply(Batch[] in, Batch out) {
            long[] positions = in[0].values;
            long[] results = out.values;
            long run = -1;
            for (int i = 0, size = out.size; i < size; ) {
                run = runOf(positions[i], run + 1);
                long first = starts.get(run);
                long end = starts.get(run + 1);
                // Positions come in a row, so the rest of the run follows.
                int last = (int) Math.min(size, i + end - positions[i]);
                long offset = positions[i] - i + distance;
                if (numbering) {
                    Arrays.fill(results, i, last, run);
                } else {
                    for (int k = i; k < last; k++) {
                        results[k] = Math.max(first, Math.min(end, offset + k));
                    }
                }
                i = last;
            }
        }

        private long runOf(long position, long guess) {
            long low = 0;
            long high = starts.rows() - 2;
            if (guess <= high && starts.get(guess) <= position && position < starts.get(guess + 1)) {
                return guess;
            }
            while (low < high) {
                long middle = (low + high + 1) >>> 1;
                if (starts.get(middle) <= position) {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            return low;
        }
    }
}
