package furrow.engine.kernel;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.GatheredColumn;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Makes tables from tables. */
public final class Tables {
    private Tables() {}

    /** A view of some rows. Views of views are collapsed, so reading stays one step however long the chain. */
    public static Table select(Job job, Table table, Column rowNumbers) {
        Column rows = Columns.settle(job, rowNumbers);
        IdentityHashMap<Column, Column> composed = new IdentityHashMap<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            if (column instanceof ConstantColumn constant
                    && !Columns.bounds(job, rows).missing()) {
                columns.add(constant.repeated(rows.rows()));
            } else if (column instanceof GatheredColumn view) {
                Column both = composed.computeIfAbsent(
                        view.rowNumbers(), inner -> Columns.flatten(job, GatheredColumn.of(inner, rows)));
                columns.add(GatheredColumn.of(view.source(), both));
            } else {
                columns.add(GatheredColumn.of(column, rows));
            }
        }
        return new Table(table.names(), columns);
    }

    /** Some rows of each column, for a single reading. Unlike {@link #select}, it does no work ahead. */
    public static List<Column> gathered(Table table, Column rowNumbers) {
        return table.columns().stream()
                .map(column -> GatheredColumn.of(column, rowNumbers))
                .toList();
    }

    /** Writes every column out. */
    public static Table copy(Job job, Table table) {
        try (Job.Step step = job.step("write columns")) {
            step.rows(table.rows(), table.rows());
            return new Table(table.names(), TableCopy.of(job, table), table.indices());
        }
    }
}
