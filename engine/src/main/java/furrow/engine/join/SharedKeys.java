package furrow.engine.join;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of both sides of a join as group numbers, which gives equal keys equal numbers whatever their type.
 *
 * @param xIds the group of each row of x
 * @param iIds the group of each row of i
 */
record SharedKeys(Column xIds, Column iIds, long count) {
    /**
     * The rows of x, group after group.
     *
     * @param cameSorted whether all of x was in the order asked for, so that no group had to be sorted
     */
    record Layout(SharedKeys keys, Runs runs, boolean cameSorted) {
        /** For each row of i, the stretch that belongs to its group. */
        Ranges ranges() {
            return Ranges.ofGroups(runs.order(), runs.starts(), keys.iIds);
        }

        /** Whether each group is known to be in the order of x's rows. */
        boolean isInRowOrder() {
            return cameSorted || runs.order() instanceof SequenceColumn;
        }
    }

    static SharedKeys of(Job job, List<Condition> equalities, long xCount, long iCount) {
        SharedKeys quick = equalities.isEmpty() || xCount == 0 ? null : byLookingUp(job, Condition.sides(equalities));
        return quick != null ? quick : byGroupingBoth(job, equalities, xCount, iCount);
    }

    /** Groups only x. The rows of i whose key it lacks share one more group. */
    private static @Nullable SharedKeys byLookingUp(Job job, List<Sides> keys) {
        if (!Lookups.suit(keys) || job.tuning().directSlots() == 0) {
            return null;
        }
        Groups groups = Grouping.of(job, keys.stream().map(Sides::x).toList());
        Column firstRows = groups.firstRows(job);
        Column found = Lookups.ifUnique(
                job,
                keys.stream()
                        .map(key -> new Sides(GatheredColumn.of(key.x(), firstRows), key.i()))
                        .toList());
        if (found == null) {
            return null;
        }
        long count = groups.count();
        Kernel.SeeingMissing orLast = (in, out) -> {
            in[0].replaceMissing(count);
            out.copyFrom(in[0]);
        };
        Column iIds = DerivedColumn.of(DataType.INTEGER, orLast.bounded(_ -> Bounds.ofRows(count + 1, false)), found);
        return new SharedKeys(groups.ids(job), iIds, count + 1);
    }

    private static SharedKeys byGroupingBoth(Job job, List<Condition> equalities, long xCount, long iCount) {
        List<Column> keys = equalities.stream()
                .map(condition -> Columns.stack(job, List.of(condition.x(), condition.i())))
                .toList();
        Groups groups = keys.isEmpty() ? Groups.single(xCount + iCount) : Grouping.of(job, keys);
        Column ids = groups.ids(job);
        return new SharedKeys(
                GatheredColumn.slice(ids, 0, xCount), GatheredColumn.slice(ids, xCount, iCount), groups.count());
    }

    /** Then a key's number is its row. Groups are numbered as they first appear, so the last row of x tells. */
    boolean areUniqueInX() {
        return xIds.rows() == 0 || Columns.get(xIds, xIds.rows() - 1) == xIds.rows() - 1;
    }

    /** Each group is sorted by {@code within}, if there is such a column. */
    Layout layOut(Job job, @Nullable Column within) {
        SharedKeys flat = new SharedKeys(Columns.flatten(job, xIds), Columns.flatten(job, iIds), count);
        Runs runs = (count == 1 ? Groups.single(xIds.rows()) : Groups.ofIds(flat.xIds, count)).runs(job);
        if (within == null || Sort.isSorted(job, within)) {
            return new Layout(flat, runs, true);
        }
        Column order = Sort.order(job, SortKey.ascending(List.of(flat.xIds, within)));
        return new Layout(flat, new Runs(order, runs.starts()), false);
    }
}
