package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.SequenceColumn;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that {@code i} chose.
 *
 * @param view the table that {@code j} sees
 * @param sourceRows the row of the queried table behind each of them; missing for a lookup without a match
 * @param lookup the join that chose them, if it was one
 */
record RowChoice(Table view, Column sourceRows, @Nullable Lookup lookup) {

    static RowChoice all(Table table) {
        return new RowChoice(table, new SequenceColumn(0, table.rows()), null);
    }

    static RowChoice of(Job job, Table table, Column rowNumbers) {
        Column rows = Columns.settle(job, rowNumbers);
        return new RowChoice(Values.rows(job, table, rows), rows, null);
    }

    /** The rows where a condition is true. They are still in order, so the key holds. */
    static RowChoice filter(Builder builder, Table table, Vector condition) {
        return requireNonNull(filterUpTo(table.rows(), builder, table, condition));
    }

    /** Like {@link #filter}, but null if more than so many rows pass. */
    static @Nullable RowChoice filterUpTo(long most, Builder builder, Table table, Vector condition) {
        try (Job.Step step = builder.job().step("filter")) {
            RowSet passing = test(builder, table, condition, step);
            if (passing.count() > most && passing.count() < table.rows()) {
                return null;
            }
            Column rows = passing.rowNumbers();
            return new RowChoice(Tables.select(builder.job(), table, rows).keyedBy(table.key()), rows, null);
        }
    }

    /** The same rows, whose join columns hold the values of x and not those looked up: missing where nothing matched. */
    RowChoice withOwnKeys() {
        if (lookup == null) {
            return this;
        }
        Table x = lookup.x();
        return new RowChoice(
                x.beside(view.withoutColumns(x.otherPositions(List.of()))).keyedBy(x.key()), sourceRows, lookup);
    }

    /** The column that a name stands for in j, or null. */
    @Nullable
    Column column(String name) {
        return view.position(name) >= 0
                ? view.column(view.position(name))
                : lookup == null ? null : lookup.prefixed(name);
    }

    /** How many rows a filter would keep, without listing them. */
    static long count(Builder builder, Table table, Vector condition) {
        try (Job.Step step = builder.job().step("filter")) {
            return test(builder, table, condition, step).count();
        }
    }

    private static RowSet test(Builder builder, Table table, Vector condition, Job.Step step) {
        RowSet rows = new RowSet(
                builder.job(), builder.lazy(Alignment.conform(builder, condition, Groups.single(table.rows()), false)));
        step.rows(table.rows(), rows.count());
        step.note(rows.describeSkipping());
        return rows;
    }
}
