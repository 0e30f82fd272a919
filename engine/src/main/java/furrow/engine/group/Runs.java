package furrow.engine.group;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import furrow.engine.column.Batch;
import furrow.engine.column.Batches;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IntegerLoop;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.memory.Region;
import furrow.engine.sort.Key;
import furrow.engine.sort.Partitions;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Rows laid out group after group, each group in the rows' own order. An index into this layout is a position.
 *
 * @param order the row at each position
 * @param starts the first position of each group, and last, the number of rows
 */
public record Runs(Column order, Column starts) {
    private static final int MORSELS_A_PART = 4;
    private static final int SHORTEST_PIECE = 64;

    /** Handles neighbouring groups. {@code starts} has their first positions, and then the end of the last. */
    @FunctionalInterface
    public interface SliceAction {
        void accept(long firstGroup, long[] starts);
    }

    /** Replaces some rows of a batch, which are the first of a group or else follow those that it saw last. */
    @FunctionalInterface
    public interface GroupScan {
        void run(Batch batch, int from, int to, boolean startsGroup);
    }

    static boolean takeOnePass(Job job, long rows, long count) {
        return Partitions.isExact(rows, count - 1) && job.tuning().directSlots() > 0;
    }

    static Runs of(Job job, Column ids, long count) {
        if (takeOnePass(job, ids.rows(), count)) {
            try (Partitions groups = new Partitions(job, ids, new SequenceColumn(0, ids.rows()), 0, count - 1, 0)) {
                return new Runs(RowNumbers.column(groups.rowNumbers(), ids.rows()), groups.starts());
            }
        }
        Column order = job.scoped(() -> Sort.orderByKeys(job, List.of(Key.ofNumbers(ids, count))), Column::regions);
        Column sorted = GatheredColumn.of(ids, order);
        long rows = RowNumbers.checked(ids.rows());
        Region starts = RowNumbers.allocate(job, count + 1);
        Morsels.forEach(job, rows, (_, from, to, scratch) -> {
            long[] previous = {from == 0 ? -1 : Columns.get(sorted, from - 1)};
            Morsels.scan(
                    job,
                    sorted,
                    from,
                    to,
                    scratch,
                    (at, batch) -> previous[0] = markStarts(previous[0], at, batch, starts.segment()));
        });
        for (long group = rows == 0 ? 0 : Columns.get(sorted, rows - 1) + 1; group <= count; group++) {
            starts.segment().setAtIndex(JAVA_INT, group, (int) rows);
        }
        return new Runs(order, RowNumbers.column(starts, rows + 1));
    }

    private static long markStarts(long previous, long position, Batch ids, MemorySegment starts) {
        long group = previous;
        for (int i = 0; i < ids.size; i++) {
            while (group < ids.values[i]) {
                starts.setAtIndex(JAVA_INT, ++group, (int) (position + i));
            }
        }
        return group;
    }

    public long count() {
        return starts.rows() - 1;
    }

    public Column firstPositions() {
        return GatheredColumn.slice(starts, 0, count());
    }

    public Column sizes() {
        Kernel size = IntegerLoop.MINUS.bounded(_ -> new Bounds(0, order.rows(), false));
        return DerivedColumn.of(DataType.INTEGER, size, GatheredColumn.slice(starts, 1, count()), firstPositions());
    }

    /** The rows at some positions. */
    public Column rowsAt(Column positions) {
        return new GatheredColumn(order, positions);
    }

    /** Computes one value for each position, of the input's type, going through each group in order. */
    public Column scan(Job job, Column input, Supplier<GroupScan> newScan) {
        ColumnWriter writer = new ColumnWriter(job, input.type(), order.rows(), null, input.pool());
        forEachSlice(job, (_, edges) -> {
            GroupScan scan = newScan.get();
            long end = edges[edges.length - 1];
            int[] next = {0};
            Morsels.scan(job, arrange(input), edges[0], end, (at, batch) -> {
                next[0] = scan(scan, edges, next[0], at, batch);
                writer.write(at, batch);
            });
        });
        return writer.finish();
    }

    /** Takes and gives the first edge that has not been passed. */
    private static int scan(GroupScan scan, long[] edges, int firstEdge, long position, Batch batch) {
        int next = firstEdge;
        for (int from = 0, to; from < batch.size; from = to) {
            boolean startsGroup = edges[next] == position + from;
            while (edges[next] == position + from) {
                next++;
            }
            to = (int) Math.min(batch.size, edges[next] - position);
            scan.run(batch, from, to, startsGroup);
        }
        return next;
    }

    /** Like {@link #scan(Job, Column, Supplier)}, from each group's last row to its first. */
    public Column scanBackward(Job job, Column input, Supplier<GroupScan> newScan) {
        Runs backward = new Runs(reversed(order), distancesTo(order.rows(), reversed(starts)));
        return Columns.copy(job, reversed(backward.scan(job, input, newScan)));
    }

    private static Column reversed(Column column) {
        return GatheredColumn.of(column, distancesTo(column.rows() - 1, new SequenceColumn(0, column.rows())));
    }

    private static Column distancesTo(long end, Column numbers) {
        return DerivedColumn.of(DataType.INTEGER, Loops.monotone(number -> end - number), numbers);
    }

    /** A column's values by position. */
    public Column arrange(Column column) {
        return GatheredColumn.of(column, order);
    }

    /**
     * Like {@link #arrange}, but written out. Long groups that take turns are copied a part of each at a time, so that the
     * rows which share a cache line are read while it is at hand.
     */
    public Column layOut(Job job, Column column) {
        Column arranged = arrange(column);
        long rows = order.rows();
        int parts = Math.ceilDiv(Morsels.count(job, rows), MORSELS_A_PART);
        if (order instanceof SequenceColumn || column.type().isText() || rows < SHORTEST_PIECE * count() * parts) {
            return Columns.flatten(job, arranged);
        }
        ColumnWriter writer = new ColumnWriter(job, column.type(), rows, column.bounds(), null);
        StoredColumn edges = Columns.stored(job, starts);
        job.forEach(
                parts,
                part -> Batches.lend(rows, batch -> {
                    for (long group = 0; group < count(); group++) {
                        long first = edges.get(group);
                        long size = edges.get(group + 1) - first;
                        Morsels.scan(
                                job,
                                arranged,
                                first + size * part / parts,
                                first + size * (part + 1) / parts,
                                batch,
                                writer::write);
                    }
                }));
        return writer.finish();
    }

    /** Shares whole groups out among the workers, in slices of about a morsel's rows and at most as many groups. */
    public void forEachSlice(Job job, SliceAction action) {
        long size = job.tuning().morselRows();
        job.forEach(Morsels.count(job, order.rows() + count()), slice -> {
            long first = firstGroupFrom(slice * size);
            long[] edges = new long[(int) (firstGroupFrom((slice + 1) * size) - first) + 1];
            if (edges.length > 1) {
                Morsels.scan(
                        job,
                        starts,
                        first,
                        first + edges.length,
                        (at, batch) -> System.arraycopy(batch.values, 0, edges, (int) (at - first), batch.size));
                action.accept(first, edges);
            }
        });
    }

    /** The group at each position. */
    public Column groupOfPosition(Job job) {
        ColumnWriter writer = ColumnWriter.ofRowNumbers(job, order.rows(), count());
        forEachSlice(job, (firstGroup, edges) -> {
            long end = edges[edges.length - 1];
            Batches.lend(end - edges[0], batch -> {
                int begun = 0;
                for (long at = edges[0]; at < end; at += batch.size) {
                    job.monitor().checkCancelled();
                    batch.reset((int) Math.min(Batch.ROWS, end - at));
                    begun = number(edges, begun, at, firstGroup, batch);
                    writer.write(at, batch, new Bounds(batch.values[0], batch.values[batch.size - 1], false));
                }
            });
        });
        return writer.finish();
    }

    /** Marks where groups begin and then adds the marks up, since a loop for each short group would mispredict. */
    private static int number(long[] edges, int begun, long from, long firstGroup, Batch out) {
        long[] values = out.values;
        Arrays.fill(values, 0, out.size, 0);
        int next = begun;
        for (; edges[next] < from + out.size; next++) {
            values[(int) (edges[next] - from)]++;
        }
        long group = firstGroup + begun - 1;
        for (int i = 0, size = out.size; i < size; i++) {
            group += values[i];
            values[i] = group;
        }
        return next;
    }

    /** The first group before which there is this much work, counting one for each row and each group. */
    private long firstGroupFrom(long work) {
        long low = 0;
        long high = count();
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (Columns.get(starts, middle) + middle < work) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
