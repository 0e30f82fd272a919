package furrow.engine.join;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Search;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * For each row of i, a stretch of some order of x's rows: the candidates that match it so far.
 *
 * @param order rows of x
 * @param from the first position in the order, for each row of i
 * @param to the position after the last
 */
record Ranges(Column order, Column from, Column to) {

    /** The ranges of one batch of rows of i. */
    record Some(long[] from, long[] to, int size) {}

    /** Changes the ranges of a batch in place. */
    @FunctionalInterface
    interface Narrowing {
        void apply(long firstRow, Batch targets, Some ranges, Batch scratch);
    }

    /** The whole order for each of so many rows. */
    static Ranges whole(Column order, long rows) {
        return new Ranges(
                order,
                ConstantColumn.of(DataType.INTEGER, 0).repeated(rows),
                ConstantColumn.of(DataType.INTEGER, order.rows()).repeated(rows));
    }

    /** For each row of i, the stretch that belongs to its group. */
    static Ranges ofGroups(Column order, Column starts, Column groupOfRow) {
        return new Ranges(
                order,
                GatheredColumn.of(starts, groupOfRow),
                GatheredColumn.of(starts, RelabelledColumn.plus(groupOfRow, 1)));
    }

    /** Each thread makes its own narrowing. */
    private Ranges narrow(Job job, Column targets, Supplier<Narrowing> newNarrowing) {
        if (order.rows() == 0) {
            return this;
        }
        long rows = targets.rows();
        Bounds positions = Bounds.ofRows(order.rows() + 1, false);
        ColumnWriter newFrom = new ColumnWriter(job, DataType.INTEGER, rows, positions, null);
        ColumnWriter newTo = new ColumnWriter(job, DataType.INTEGER, rows, positions, null);
        Morsels.scanWith(job, targets, () -> {
            Narrowing narrowing = newNarrowing.get();
            Batch froms = new Batch(rows);
            Batch tos = new Batch(rows);
            Batch scratch = new Batch(rows);
            return (at, batch) -> {
                from.read(at, batch.size, froms);
                to.read(at, batch.size, tos);
                narrowing.apply(at, batch, new Some(froms.values, tos.values, batch.size), scratch);
                newFrom.write(at, froms, positions);
                newTo.write(at, tos, positions);
            };
        });
        return new Ranges(order, newFrom.finish(), newTo.finish());
    }

    /**
     * Keeps the candidates equal to the target, or failing that, the one that the roll picks.
     *
     * @param distinct how many different ranges there are at most
     */
    Ranges equalTo(Job job, Column sorted, Column values, @Nullable Roll roll, long distinct) {
        Supplier<Finder> newFinder = Finder.in(job, sorted, values, distinct);
        return narrow(job, values, () -> {
            Finder finder = newFinder.get();
            return (at, targets, some, scratch) -> {
                Some equal = new Some(scratch.child(0).values, scratch.child(1).values, some.size);
                finder.findEqual(at, targets, some, equal, scratch.child(2));
                if (roll != null) {
                    roll.apply(sorted, targets, some, equal, scratch.child(2));
                }
                System.arraycopy(equal.from, 0, some.from, 0, some.size);
                System.arraycopy(equal.to, 0, some.to, 0, some.size);
            };
        });
    }

    /**
     * Keeps the candidates whose sorted values lie on the condition's side of the target. A missing value is comparable only
     * with another, and so is NaN.
     */
    Ranges limitedBy(Job job, Column sorted, Condition condition, long distinct) {
        Supplier<Finder> newFinder = Finder.in(job, sorted, condition.i(), distinct);
        Bounds bounds = sorted.bounds();
        return limitedBy(job, condition, () -> {
            Finder finder = newFinder.get();
            return (at, targets, orEqual, some, found, scratch) -> {
                keepComparable(sorted, bounds, targets, some, scratch);
                finder.firstAbove(at, targets, orEqual, some, found, scratch.child(1));
            };
        });
    }

    Ranges limitedBy(Job job, Condition condition, Supplier<Finder> newFinder) {
        boolean upper = condition.operator().isUpperLimit();
        boolean orEqual = upper == condition.operator().isStrict();
        return narrow(job, condition.i(), () -> {
            Finder finder = newFinder.get();
            return (at, targets, some, scratch) ->
                    finder.firstAbove(at, targets, orEqual, some, upper ? some.to : some.from, scratch);
        });
    }

    private static void keepComparable(
            Column sorted, @Nullable Bounds bounds, Batch targets, Some some, Batch scratch) {
        Batch least = scratch.child(0);
        least.reset(some.size);
        least.setAllMissing();
        least.pool = targets.pool;
        long[] after = skip(sorted, least, bounds == null || bounds.missing(), some, scratch);
        for (int i = 0; i < some.size; i++) {
            (targets.isMissing(i) ? some.to : some.from)[i] = after[i];
        }
        if (sorted.type().isDouble()) {
            least.reset(some.size);
            Arrays.fill(least.values, 0, some.size, doubleToRawLongBits(Double.NaN));
            after = skip(sorted, least, IsMissing.allowsNaN(bounds), some, scratch);
            for (int i = 0; i < some.size; i++) {
                if (!targets.isMissing(i)) {
                    (Double.isNaN(targets.doubleAt(i)) ? some.to : some.from)[i] = after[i];
                }
            }
        }
    }

    /** Where each range goes on after a value that sorts first in it. */
    private static long[] skip(Column sorted, Batch least, boolean mayOccur, Some some, Batch scratch) {
        if (mayOccur) {
            Search.firstAbove(sorted, least, false, some.from, some.to, scratch.values, scratch.child(1));
        } else {
            System.arraycopy(some.from, 0, scratch.values, 0, some.size);
        }
        return scratch.values;
    }

    /** The ranges of some rows of i. */
    Ranges of(Column iRows) {
        return new Ranges(order, GatheredColumn.of(from, iRows), GatheredColumn.of(to, iRows));
    }

    /** At most so many candidates from the start of each range. */
    Ranges first(Job job, long count) {
        return narrow(job, from, () -> (_, _, some, _) -> {
            for (int i = 0; i < some.size; i++) {
                some.to[i] = Math.min(some.to[i], some.from[i] + count);
            }
        });
    }

    /** The other candidates, of some rows that have more than so many. */
    Ranges after(long count, Column iRows) {
        Ranges some = of(iRows);
        return new Ranges(order, RelabelledColumn.plus(some.from, count), some.to);
    }

    /** How many candidates each row of i has, but no fewer than {@code least}. */
    Column sizes(long least) {
        Kernel size = Loops.binary((first, end) -> Math.max(least, end - first));
        return DerivedColumn.of(DataType.INTEGER, size.bounded(_ -> new Bounds(0, order.rows() + 1, false)), from, to);
    }

    /** The position of each row's first or last candidate; missing if it has none. */
    Column edge(boolean last) {
        Kernel position = last
                ? Loops.binary((first, end) -> (end - 1) | (end - first - 1) >> 63)
                : Loops.binary((first, end) -> first | (end - first - 1) >> 63);
        return RowNumbers.missingOutside(DerivedColumn.of(DataType.INTEGER, position, from, to), order.rows());
    }

    /** The row of x at the {@link #edge}. */
    Column edgeRows(boolean last) {
        return new GatheredColumn(order, edge(last));
    }

    /** The row of x in each pair, given the pairs grouped by the row of i. A pair past its range gets a missing row. */
    Column expand(Job job, Groups pairs) {
        Column iRows = pairs.ids(job);
        Kernel position = (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                out.values[i] = in[0].values[i] + in[2].values[i] - in[3].values[i];
                if (out.values[i] >= in[1].values[i]) {
                    out.setMissing(i);
                }
            }
        };
        Column positions = DerivedColumn.of(
                DataType.INTEGER,
                position,
                GatheredColumn.of(from, iRows),
                GatheredColumn.of(to, iRows),
                new SequenceColumn(0, pairs.rows()),
                GatheredColumn.of(pairs.runs(job).starts(), iRows));
        return Columns.copy(job, new GatheredColumn(order, positions));
    }
}
