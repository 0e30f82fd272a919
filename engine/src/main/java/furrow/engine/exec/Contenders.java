package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.group.Leaders;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.LazyColumn;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Plan;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import org.jspecify.annotations.Nullable;

/** Drops the rows that a sort could not put among the first few of their group, if that is much quicker than sorting them. */
record Contenders(Evaluator evaluator, Scope scope, Plan.Contenders wanted, Table table) {
    Table keep() {
        Job job = evaluator.job();
        if (wanted.rows() > (wanted.groups().isEmpty() ? table.rows() / 8 : Leaders.MOST)
                || table.rows() <= job.tuning().morselRows()
                || mayLeadWithNaN(job)) {
            return table;
        }
        try (Job.Step step = job.step("keep the leading rows")) {
            SortKey key = new SortKey(table.column(wanted.column()), wanted.descending(), true);
            Column rows = wanted.groups().isEmpty() ? leading(key) : leadingInGroups(job, key);
            Table kept = rows == null ? table : Tables.select(job, table, rows);
            step.rows(table.rows(), kept.rows());
            return kept;
        }
    }

    /** No limit lets NaN pass. A file's doubles are taken for numbers, or none of its blocks could be skipped. */
    private boolean mayLeadWithNaN(Job job) {
        Column column = table.column(wanted.column());
        return wanted.nanFirst()
                && LazyColumn.under(column) == null
                && IsMissing.allowsNaN(column.bounds())
                && IsMissing.allowsNaN(Columns.exactBounds(job, column));
    }

    private @Nullable Column leadingInGroups(Job job, SortKey key) {
        Groups groups =
                Grouping.of(job, wanted.groups().stream().map(table::column).toList());
        return groups.count() * wanted.rows() <= groups.rows() / 4
                ? Leaders.candidates(job, groups, key, wanted.rows())
                : null;
    }

    /** Filters by the tightest limit that lets enough rows pass. Null in the rare case that none does. */
    private @Nullable Column leading(SortKey key) {
        Builder builder = evaluator.builder("", wanted.place());
        for (Constant limit : Cutoffs.of(evaluator.job(), key, wanted.rows())) {
            Vector test = (Vector) evaluator
                    .calls()
                    .builtin(
                            key.descending() ? ">=" : "<=",
                            wanted.place(),
                            scope,
                            Vector.of(key.column()),
                            Vector.of(limit));
            Column rows = RowSet.where(evaluator.job(), builder.lazy(test));
            if (rows.rows() >= wanted.rows()) {
                return rows;
            }
        }
        return null;
    }
}
