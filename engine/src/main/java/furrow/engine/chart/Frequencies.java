package furrow.engine.chart;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.TextPool;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import furrow.engine.task.Tuning;
import java.util.List;

/**
 * The different values of a column in order of first appearance, and how often each occurs. NaN counts as missing, as
 * it does for {@code is.na}, and the missing values are one of the groups.
 */
public record Frequencies(Groups groups, Column values, Column counts) {
    public static Frequencies of(Job job, Column column) {
        Column keys = withoutNaN(column);
        Groups groups = Grouping.of(job, List.of(keys));
        return new Frequencies(groups, GatheredColumn.of(keys, groups.firstRows(job)), counts(job, groups));
    }

    static Column withoutNaN(Column column) {
        Kernel hideNaN = (in, out) -> {
            System.arraycopy(in[0].values, 0, out.values, 0, out.size);
            IsMissing.markNaN(in[0].values, out);
        };
        return column.type().isDouble() && IsMissing.allowsNaN(column.bounds())
                ? DerivedColumn.of(DataType.DOUBLE, hideNaN, column)
                : column;
    }

    static Column counts(Job job, Groups groups) {
        try (Job.Step step = job.step("count by value")) {
            step.rows(groups.rows(), groups.count());
            Aggregate count = new Aggregate(DataType.INTEGER, List.of(), false, Accumulators.Count::new);
            return Aggregation.run(job, groups, List.of(count)).getFirst();
        }
    }

    /** Whether counting every value takes a moment and little memory: the rows or their different values are few. */
    public static boolean areAffordable(Job job, Column column) {
        Tuning tuning = job.tuning();
        TextPool pool = column.pool();
        Bounds bounds = column.type().isDouble() || column.type().isText() ? null : column.bounds();
        if (column.rows() <= 16L * tuning.localSortRows()
                || (pool != null && pool.size() <= tuning.directSlots())
                || (bounds != null && Long.compareUnsigned(bounds.max() - bounds.min(), tuning.directSlots()) < 0)) {
            return true;
        }
        Column sample = Sampling.of(job, column, tuning.localSortRows());
        return Grouping.of(job, List.of(sample)).count() <= sample.rows() / 4;
    }

    /** The groups with the greatest scores, missing scores last and equal ones in order of first appearance. */
    public static Column leaders(Job job, Column scores, int most) {
        Column order = Sort.order(job, List.of(new SortKey(scores, true, true)));
        return GatheredColumn.slice(order, 0, Math.min(most, order.rows()));
    }
}
