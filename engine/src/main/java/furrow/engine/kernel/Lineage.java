package furrow.engine.kernel;

import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The column that another shows through views and edits.
 *
 * @param rows for each row of the view, the row of the source that it shows; missing where it shows none
 */
public record Lineage(Column source, Column rows) {
    /** Follows a column down to the first that passes a test; null if none does. */
    public static @Nullable Lineage of(Column view, Predicate<Column> isSource) {
        Column column = PatchedColumn.unpatched(view);
        if (isSource.test(column)) {
            return new Lineage(column, new SequenceColumn(0, column.rows()));
        }
        if (column instanceof GatheredColumn(Column inner, Column rows)) {
            Lineage below = of(inner, isSource);
            return below == null ? null : new Lineage(below.source, GatheredColumn.of(below.rows, rows));
        }
        return null;
    }
}
