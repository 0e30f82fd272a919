package furrow.engine.group;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IntegerLoop;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Key;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A division of rows into numbered groups, some of which may be empty. What is derived from it is computed on first
 * use and lives as long as the job's current lease.
 */
public final class Groups {
    private final long rows;
    private final long count;
    private final Slots slots;

    private @Nullable Runs runs;
    private @Nullable Column firstRows;
    private @Nullable Column positions;
    private @Nullable Column groupOfSlot;

    /**
     * Numbers that tell groups apart, but may have gaps and come in any order. They are often the key's own codes, so
     * that accumulating needs no lookup.
     *
     * @param ofRow the slot of each row
     * @param ofGroup the slot of each group
     */
    public record Slots(Column ofRow, long count, Column ofGroup) {}

    Groups(Slots slots, @Nullable Column firstRows) {
        this.rows = slots.ofRow.rows();
        this.count = slots.ofGroup.rows();
        this.slots = slots;
        this.firstRows = firstRows;
    }

    /** Groups given by the number of each row's group. */
    public static Groups ofIds(Column ids, long count) {
        return new Groups(new Slots(ids, count, new SequenceColumn(0, count)), null);
    }

    /** All rows in one group. */
    public static Groups single(long rows) {
        Groups groups = ofIds(ConstantColumn.of(DataType.INTEGER, 0).repeated(rows), 1);
        groups.runs = new Runs(new SequenceColumn(0, rows), ArrayColumn.of(DataType.INTEGER, 0, rows));
        return groups;
    }

    /** One row in each group. */
    public static Groups each(long count) {
        Groups groups = ofIds(new SequenceColumn(0, count), count);
        groups.runs = new Runs(new SequenceColumn(0, count), new SequenceColumn(0, count + 1));
        groups.firstRows = new SequenceColumn(0, count);
        return groups;
    }

    /** Groups of these sizes, one after the other. */
    public static Groups ofSizes(Job job, Column sizes) {
        if (sizes.rows() == 1) {
            return single(Columns.get(sizes, 0));
        }
        Column settled = Columns.settle(job, sizes);
        RowNumbers.checked(Math.max(0, Columns.bounds(job, settled).max()));
        StoredColumn starts = Columns.offsets(job, settled);
        long rows = starts.get(sizes.rows());
        return ofNeighbours(job, new Runs(new SequenceColumn(0, RowNumbers.checked(rows)), starts), null);
    }

    /** Groups whose rows stand group after group already. */
    static Groups ofNeighbours(Job job, Runs runs, @Nullable Column firstRows) {
        Groups groups = ofIds(runs.groupOfPosition(job), runs.count());
        groups.runs = runs;
        groups.firstRows = firstRows;
        return groups;
    }

    public long rows() {
        return rows;
    }

    public long count() {
        return count;
    }

    /** Whether row number and group number are known to be the same. */
    public boolean isOneRowEach() {
        return rows == count
                && (count == 1 || (slots.ofRow instanceof SequenceColumn && slots.ofGroup instanceof SequenceColumn));
    }

    public Slots slots() {
        return slots;
    }

    /** The group of each row. */
    public Column ids(Job job) {
        return GatheredColumn.of(groupOfSlot(job), slots.ofRow);
    }

    /** For each row, the value that a column has for the row's group. */
    public Column spread(Job job, Column valueOfGroup) {
        Column valueOfSlot =
                count == 0 ? valueOfGroup : Columns.flatten(job, GatheredColumn.of(valueOfGroup, groupOfSlot(job)));
        return GatheredColumn.of(valueOfSlot, slots.ofRow);
    }

    /** The position of each row in the {@link #runs}. */
    public Column positions(Job job) {
        if (positions == null) {
            positions = RowNumbers.invert(job, runs(job).order(), rows);
        }
        return positions;
    }

    /** A column in the order of the {@link #runs}, if it was computed in that order and only viewed by row; else null. */
    public @Nullable Column asComputed(Column column) {
        return column instanceof GatheredColumn(Column source, Column places)
                        && places.equals(positions)
                        && source.rows() == rows
                ? source
                : null;
    }

    /** For each row, how many rows of its group come before it. */
    public Column ranks(Job job) {
        if (count == 1) {
            return new SequenceColumn(0, rows);
        }
        Kernel rank = IntegerLoop.MINUS.bounded(_ -> Bounds.ofRows(rows, false));
        return DerivedColumn.of(
                DataType.INTEGER, rank, positions(job), spread(job, runs(job).firstPositions()));
    }

    /** The rows laid out group after group. */
    public Runs runs(Job job) {
        if (runs == null) {
            try (Job.Step step = job.step("lay out groups")) {
                step.rows(rows, count);
                runs = Runs.of(job, Columns.flatten(job, ids(job)), count);
            }
        }
        return runs;
    }

    /** The rows laid out group after group, each group in the order of some keys. */
    public Runs runsInOrderOf(Job job, List<Key> keys) {
        List<Key> all = new ArrayList<>(keys);
        if (count > 1) {
            all.addFirst(Key.ofNumbers(ids(job), count));
        }
        Aggregate size = new Aggregate(DataType.INTEGER, List.of(), false, Accumulators.Count::new);
        return new Runs(
                job.scoped(() -> Sort.orderByKeys(job, all), Column::regions),
                runs != null
                        ? runs.starts()
                        : Columns.offsets(
                                job, Aggregation.run(job, this, List.of(size)).getFirst()));
    }

    /** The first row of each group, missing if the group is empty. */
    public Column firstRows(Job job) {
        if (firstRows == null) {
            firstRows = edgeRows(job, false);
        }
        return firstRows;
    }

    /** The last row of each group, missing if the group is empty. */
    public Column lastRows(Job job) {
        return edgeRows(job, true);
    }

    /** Some of the rows, in the same groups. */
    public Groups subset(Job job, Column rowNumbers) {
        if (count == 1) {
            return single(rowNumbers.rows());
        }
        Column ofRow = GatheredColumn.of(slots.ofRow, rowNumbers);
        return new Groups(new Slots(ofRow, slots.count, slots.ofGroup), null);
    }

    /** The same groups, numbered in another order. */
    Groups reordered(Job job, Column order) {
        Column ofGroup = Columns.flatten(job, GatheredColumn.of(slots.ofGroup, order));
        Column first = Columns.flatten(job, GatheredColumn.of(firstRows(job), order));
        return new Groups(new Slots(slots.ofRow, slots.count, ofGroup), first);
    }

    private Column groupOfSlot(Job job) {
        if (groupOfSlot == null) {
            groupOfSlot = RowNumbers.invert(job, slots.ofGroup, slots.count);
        }
        return groupOfSlot;
    }

    private Column edgeRows(Job job, boolean last) {
        if (count == 1) {
            return rows == 0 ? ConstantColumn.missing(DataType.INTEGER) : new SequenceColumn(last ? rows - 1 : 0, 1);
        }
        List<Column> rowNumbers = List.of(new SequenceColumn(0, rows));
        Aggregate edge = new Aggregate(DataType.INTEGER, rowNumbers, false, size -> new Extreme(size, last, false));
        return Aggregation.run(job, this, List.of(edge)).getFirst();
    }
}
