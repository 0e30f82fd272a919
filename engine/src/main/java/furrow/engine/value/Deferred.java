package furrow.engine.value;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ValueText;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that is read only when its rows are needed, and then only as far as they are. */
public abstract non-sealed class Deferred implements Value, Table.Whole {
    private volatile @Nullable Table preview;

    /** The names of the columns that are known without reading. */
    public abstract List<String> names();

    /**
     * All rows, held by the job's lease.
     *
     * @param reason why they are needed, for refusing too many; null if the user asked for just that
     */
    public abstract Table load(Job job, @Nullable String reason);

    /** At least so many leading rows, or all. */
    protected abstract Table first(int rows, Job job);

    /** The first rows as they were last read. */
    public final Table preview(Job job) {
        Table known = preview;
        return known != null ? known : freshPreview(job);
    }

    /** Reads the first rows, and keeps them on the heap. They are marked as a preview unless they are all. */
    public final Table freshPreview(Job job) {
        Table first = first(Table.PREVIEW_ROWS + 1, job);
        Table rows = new Table(
                first.names(), first.columns().stream().map(Deferred::leading).toList());
        Table marked = first.rows() > Table.PREVIEW_ROWS ? rows.asPreviewOf(this) : rows;
        preview = marked;
        return marked;
    }

    private static Column leading(Column column) {
        int count = (int) Math.min(Table.PREVIEW_ROWS, column.rows());
        if (column.type().isText()) {
            return ArrayColumn.ofTexts(Arrays.asList(ValueText.of(column, 0, count, ZoneOffset.UTC)));
        }
        Batch batch = new Batch();
        column.read(0, count, batch);
        return new ArrayColumn(column.type(), Arrays.copyOf(batch.values, count), BitSet.valueOf(batch.missing), null);
    }
}
