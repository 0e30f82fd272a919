package furrow.engine.join;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Key;
import furrow.engine.sort.Search;
import furrow.engine.sort.Sort;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;

/** Applies the inequalities of a join: those on one column by binary search, and any others pair by pair. */
record RangeJoin(Ranges candidates, List<PairTest> tests) {
    /** The column to sort x by. One with an upper limit is best: see {@link #runningGreatest}. */
    static Column leadingColumn(List<Condition> inequalities) {
        return inequalities.stream()
                .filter(condition -> condition.operator().isUpperLimit())
                .findFirst()
                .orElse(inequalities.getFirst())
                .x();
    }

    /** Narrows ranges that are sorted by the leading column. */
    static RangeJoin narrow(Job job, Ranges candidates, Runs runs, List<Condition> inequalities) {
        Column leading = leadingColumn(inequalities);
        Column sorted = Columns.flatten(job, runs.arrange(leading));
        Ranges ranges = candidates;
        List<PairTest> others = new ArrayList<>();
        for (Condition condition : inequalities) {
            if (condition.x().equals(leading)) {
                ranges = ranges.limitedBy(job, sorted, condition.operator(), condition.i());
                continue;
            }
            others.add(pairs -> holds(condition, pairs.xRows(), pairs.iRows()));
            if (!condition.operator().isUpperLimit() && hasOnlyNumbers(job, condition.x())) {
                ranges = ranges.limitedBy(
                        job, runningGreatest(job, runs, condition.x()), condition.operator(), condition.i());
            }
        }
        return new RangeJoin(ranges, others);
    }

    /** The candidates that pass the tests, in the order of x's rows. */
    Ranges inOrderOfX(Job job) {
        long rows = candidates.from().rows();
        if (tests.isEmpty()) {
            // Every candidate will be a pair, so too many can be refused at once.
            Join.requireFew(job, candidates.sizes(0), RowNumbers.LIMIT);
        }
        Join.Pairs pairs = new Sieve(job, tests).all(candidates);
        Column order = Sort.orderByKeys(
                job,
                List.of(
                        Key.ofNumbers(pairs.iRows(), rows),
                        Key.ofNumbers(pairs.xRows(), candidates.order().rows())));
        Column starts = Groups.ofIds(pairs.iRows(), rows).runs(job).starts();
        return Ranges.ofGroups(GatheredColumn.of(pairs.xRows(), order), starts, new SequenceColumn(0, rows));
    }

    private static boolean hasOnlyNumbers(Job job, Column column) {
        if (column.type().isText()) {
            return false;
        }
        Bounds bounds = Columns.bounds(job, column);
        return !bounds.missing() && !(column.type().isDouble() && IsMissing.allowsNaN(bounds));
    }

    /**
     * For intervals sorted by their start, the greatest end so far. It only rises, so a binary search in it skips all
     * the early intervals that are over, and finding a point's intervals is not quadratic.
     */
    private static Column runningGreatest(Job job, Runs runs, Column ends) {
        boolean doubles = ends.type().isDouble();
        return runs.scan(job, ends.type(), null, ends, () -> (in, size, out) -> {
            long greatest = Long.MIN_VALUE;
            for (long row = 0; row < size; row++) {
                long value = in.next();
                greatest = Math.max(greatest, doubles ? Bounds.ordered(value) : value);
                out.add(doubles ? Bounds.ordered(greatest) : greatest);
            }
        });
    }

    private static Column holds(Condition condition, Column xRows, Column iRows) {
        DataType type = condition.x().type();
        boolean doubles = type.isDouble();
        long wanted = condition.operator().isUpperLimit() ? -1 : 1;
        boolean strict = condition.operator().isStrict();
        Kernel.SeeingMissing kernel = (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                boolean comparable = in[0].isMissing(i) == in[1].isMissing(i)
                        && (!doubles
                                || in[0].isMissing(i)
                                || Double.isNaN(in[0].doubleAt(i)) == Double.isNaN(in[1].doubleAt(i)));
                out.values[i] = comparable ? 1 : 0;
            }
            Search.compare(in[0], in[1], type.isText() ? in[1].texts() : null, doubles);
            for (int i = 0; i < out.size; i++) {
                long sign = in[0].values[i];
                out.values[i] &= sign == wanted || (sign == 0 && !strict) ? 1 : 0;
            }
        };
        return DerivedColumn.of(
                DataType.LOGICAL,
                kernel,
                GatheredColumn.of(condition.x(), xRows),
                GatheredColumn.of(condition.i(), iRows));
    }
}
