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
import furrow.engine.column.StoredColumn;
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
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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
        void apply(Batch targets, Some ranges, Batch scratch);
    }

    @FunctionalInterface
    private interface EqualSearch {
        void find(Batch targets, Some outer, Some equal, Batch scratch);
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

    Ranges narrow(Job job, Column targets, Narrowing narrowing) {
        if (order.rows() == 0) {
            return this;
        }
        ColumnWriter newFrom = ColumnWriter.ofRowNumbers(job, targets.rows(), order.rows() + 1);
        ColumnWriter newTo = ColumnWriter.ofRowNumbers(job, targets.rows(), order.rows() + 1);
        Morsels.forEach(job, targets.rows(), (_, first, end, scratch) -> {
            Batch froms = scratch.child(0);
            Batch tos = scratch.child(1);
            Morsels.scan(job, targets, first, end, scratch.child(2), (at, batch) -> {
                from.read(at, batch.size, froms);
                to.read(at, batch.size, tos);
                narrowing.apply(batch, new Some(froms.values, tos.values, batch.size), scratch.child(3));
                newFrom.write(at, froms);
                newTo.write(at, tos);
            });
        });
        return new Ranges(order, newFrom.finish(), newTo.finish());
    }

    /** Keeps the candidates equal to the target, or failing that, the one that the roll picks. */
    Ranges equalTo(Job job, Column sorted, Column values, @Nullable Roll roll) {
        return equalTo(
                job,
                sorted,
                values,
                roll,
                (targets, some, equal, scratch) -> findEqual(sorted, targets, some, equal, scratch));
    }

    /** Like {@link #equalTo}, for values that {@link Bookmarks#suit}. */
    Ranges equalToRising(Job job, StoredColumn sorted, Column values, @Nullable Roll roll) {
        Map<Thread, Bookmarks> ofThread = new ConcurrentHashMap<>();
        return equalTo(
                job,
                sorted,
                values,
                roll,
                (targets, some, equal, _) -> ofThread.computeIfAbsent(
                                Thread.currentThread(), _ -> new Bookmarks(sorted))
                        .findEqual(targets, some, equal));
    }

    private static void findEqual(Column sorted, Batch targets, Some some, Some equal, Batch scratch) {
        Search.firstAbove(sorted, targets, true, some.from, some.to, equal.from, scratch.child(0));
        // Most targets of an as-of join have no equal, which one look shows; only the others search on.
        for (int i = 0; i < some.size; i++) {
            equal.to[i] = Math.min(equal.from[i] + 2, some.to[i]);
        }
        long[] near = scratch.values;
        Search.firstAbove(sorted, targets, false, equal.from, equal.to, near, scratch.child(0));
        for (int i = 0; i < some.size; i++) {
            equal.to[i] = near[i] == equal.to[i] ? some.to[i] : near[i];
        }
        Search.firstAbove(sorted, targets, false, near, equal.to, equal.to, scratch.child(0));
    }

    private Ranges equalTo(Job job, Column sorted, Column values, @Nullable Roll roll, EqualSearch search) {
        return narrow(job, values, (targets, some, scratch) -> {
            Some equal = new Some(scratch.child(0).values, scratch.child(1).values, some.size);
            search.find(targets, some, equal, scratch.child(2));
            if (roll != null) {
                roll.apply(sorted, targets, some, equal, scratch.child(2));
            }
            System.arraycopy(equal.from, 0, some.from, 0, some.size);
            System.arraycopy(equal.to, 0, some.to, 0, some.size);
        });
    }

    /** Keeps the candidates on one side of the target. A missing value is comparable only with another, and so is NaN. */
    Ranges limitedBy(Job job, Column sorted, Condition.Operator operator, Column values) {
        boolean upper = operator.isUpperLimit();
        Bounds bounds = sorted.bounds();
        boolean doubles = sorted.type().isDouble();
        return narrow(job, values, (targets, some, scratch) -> {
            Batch least = scratch.child(0);
            least.reset(some.size);
            least.setAllMissing();
            least.pool = targets.pool;
            long[] after = skip(sorted, least, bounds == null || bounds.missing(), some, scratch);
            for (int i = 0; i < some.size; i++) {
                (targets.isMissing(i) ? some.to : some.from)[i] = after[i];
            }
            if (doubles) {
                least.reset(some.size);
                Arrays.fill(least.values, 0, some.size, doubleToRawLongBits(Double.NaN));
                after = skip(sorted, least, IsMissing.allowsNaN(bounds), some, scratch);
                for (int i = 0; i < some.size; i++) {
                    if (!targets.isMissing(i)) {
                        (Double.isNaN(targets.doubleAt(i)) ? some.to : some.from)[i] = after[i];
                    }
                }
            }
            boolean orEqual = upper == operator.isStrict();
            Search.firstAbove(
                    sorted, targets, orEqual, some.from, some.to, upper ? some.to : some.from, scratch.child(1));
        });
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

    /** Keeps only the first or the last candidate. */
    Ranges edge(Job job, boolean last) {
        return narrow(job, from, (_, some, _) -> {
            for (int i = 0; i < some.size; i++) {
                long kept = Math.min(1, some.to[i] - some.from[i]);
                some.from[i] = last ? some.to[i] - kept : some.from[i];
                some.to[i] = some.from[i] + kept;
            }
        });
    }

    /** The ranges of some rows of i. */
    Ranges of(Column iRows) {
        return new Ranges(order, GatheredColumn.of(from, iRows), GatheredColumn.of(to, iRows));
    }

    /** At most so many candidates from the start of each range. */
    Ranges first(Job job, long count) {
        return narrow(job, from, (_, some, _) -> {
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

    /** The row of x for each row of i, or a missing one, given that none has several candidates. */
    Column onlyRows() {
        Kernel position = Loops.binary((first, end) -> first | (end - first - 1) >> 63);
        return new GatheredColumn(
                order, RowNumbers.missingOutside(DerivedColumn.of(DataType.INTEGER, position, from, to), order.rows()));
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
