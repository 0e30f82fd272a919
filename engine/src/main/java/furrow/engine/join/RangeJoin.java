package furrow.engine.join;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Groups;
import furrow.engine.group.Running;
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
import java.util.Comparator;
import java.util.List;

/** Applies the inequalities of a join: those on one column by binary search, and any others pair by pair. */
record RangeJoin(SharedKeys.Layout layout, Ranges candidates, List<PairTest> tests) {
    /** The column to sort x by. One with an upper limit is best: see {@link #runningGreatest}. */
    private static Column leadingColumn(List<Condition> inequalities) {
        return inequalities.stream()
                .filter(condition -> condition.operator().isUpperLimit())
                .findFirst()
                .orElse(inequalities.getFirst())
                .x();
    }

    static RangeJoin of(Job job, SharedKeys keys, List<Condition> inequalities) {
        Column leading = leadingColumn(inequalities);
        SharedKeys.Layout layout = keys.layOut(job, leading);
        Runs runs = layout.runs();
        Column sorted = null;
        Ranges ranges = layout.ranges();
        List<PairTest> others = new ArrayList<>();
        // Upper limits go first, since bookmarks know a range by its start.
        for (Condition condition : inequalities.stream()
                .sorted(Comparator.comparing(one -> !one.operator().isUpperLimit()))
                .toList()) {
            if (!condition.x().equals(leading)) {
                others.add(pairs -> holds(condition, pairs.xRows(), pairs.iRows()));
                if (!condition.operator().isUpperLimit() && hasOnlyNumbers(job, condition.x())) {
                    ranges = ranges.limitedBy(job, runningGreatest(job, runs, condition.x()), condition, keys.count());
                }
            } else if (Sweep.suits(job, layout, condition)) {
                ranges = ranges.limitedBy(job, condition, () -> new Sweep(job, layout, leading));
            } else {
                sorted = sorted == null ? runs.layOut(job, leading) : sorted;
                ranges = ranges.limitedBy(job, sorted, condition, keys.count());
            }
        }
        return new RangeJoin(layout, ranges, others);
    }

    /** The candidates, which are the matches if there are no tests. */
    Partners partners(Job job) {
        return new Partners(job, candidates, layout);
    }

    /** For each row of i, the first or the last row of x that matches it; missing if none does. */
    Column edgeRows(Job job, boolean last) {
        return tests.isEmpty()
                ? layout.runs().rowsAt(partners(job).edge(last))
                : new Sieve(job, tests).edgeRows(candidates, last);
    }

    /** The candidates that pass the tests, in the order of x's rows. */
    Ranges inOrderOfX(Job job) {
        if (tests.isEmpty() && layout.isInRowOrder()) {
            return candidates;
        }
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
        return runs.scan(
                job, ends, () -> new Running(Running.Step.MAX, ends.type().isDouble()));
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
