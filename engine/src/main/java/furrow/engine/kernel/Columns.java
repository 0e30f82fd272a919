package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.task.Job;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Writes columns out, and measures them. */
public final class Columns {
    private Columns() {}

    /** Writes every value out. Text keeps its pool, if it has one. */
    public static Column copy(Job job, Column column) {
        return stack(job, List.of(column));
    }

    /** The column itself if reading it takes no computing, else a copy. */
    public static Column settle(Job job, Column column) {
        return isComputed(column) ? copy(job, column) : column;
    }

    /** The column itself if reading it is a plain scan, else a copy. For values that are read several times. */
    public static Column flatten(Job job, Column column) {
        return isFlat(column) ? column : copy(job, column);
    }

    /** The values side by side, for reading them one by one. Text must have a pool. */
    public static StoredColumn stored(Job job, Column column) {
        return (StoredColumn) (column instanceof StoredColumn ? column : copy(job, column));
    }

    /** Decimals that are equal and ordered as some doubles are, if those are stored so; else null. */
    public static @Nullable Column counts(Column doubles) {
        if (doubles instanceof GatheredColumn(Column source, Column rows)) {
            Column counts = counts(source);
            return counts == null ? null : new GatheredColumn(counts, rows);
        }
        return doubles instanceof StoredColumn stored ? stored.counts() : null;
    }

    /** Columns of one type, end to end. */
    public static Column stack(Job job, List<Column> columns) {
        Column first = columns.getFirst();
        if (columns.size() == 1 && first.type().isText() && first.pool() == null) {
            return Pools.withOwnPool(job, first);
        }
        List<Column> parts = first.type().isText() ? Pools.share(job, columns) : columns;
        Bounds bounds = Bounds.NONE;
        long rows = 0;
        for (Column part : parts) {
            Bounds known = part.bounds();
            bounds = bounds == null || known == null ? null : bounds.union(known);
            rows += part.rows();
        }
        ColumnWriter writer = new ColumnWriter(
                job, first.type(), rows, bounds, parts.getFirst().pool());
        long written = 0;
        for (Column part : parts) {
            long offset = written;
            Morsels.scan(job, part, (from, batch) -> writer.write(offset + from, batch));
            written += part.rows();
        }
        return writer.finish();
    }

    /** Bounds from statistics if there are any, else from reading the column. */
    public static Bounds bounds(Job job, Column column) {
        Bounds known = column.bounds();
        return known != null ? known : exactBounds(job, column);
    }

    public static Bounds exactBounds(Job job, Column column) {
        AtomicReference<Bounds> all = new AtomicReference<>(Bounds.NONE);
        Morsels.scan(
                job,
                column,
                (_, batch) ->
                        all.accumulateAndGet(Bounds.of(batch, column.type().isDouble()), Bounds::union));
        return requireNonNull(all.get());
    }

    /** One present value. */
    public static long get(Column column, long row) {
        if (column instanceof StoredColumn stored) {
            return stored.get(row);
        }
        Batch batch = new Batch(1);
        column.read(row, 1, batch);
        return batch.values[0];
    }

    /** The running totals of some counts, from 0: one row longer than the counts. */
    public static StoredColumn offsets(Job job, Column counts) {
        long[] before = new long[Morsels.count(job, counts.rows()) + 1];
        Morsels.forEach(job, counts.rows(), (morsel, from, to, scratch) -> {
            Morsels.scan(job, counts, from, to, scratch, (_, batch) -> {
                long sum = 0;
                for (int i = 0; i < batch.size; i++) {
                    sum += batch.values[i];
                }
                before[morsel + 1] += sum;
            });
        });
        for (int morsel = 1; morsel < before.length; morsel++) {
            before[morsel] += before[morsel - 1];
        }
        ColumnWriter writer = ColumnWriter.ofRowNumbers(job, counts.rows() + 1, before[before.length - 1] + 1);
        Batch zero = new Batch(1);
        zero.reset(1);
        writer.write(0, zero);
        Morsels.forEach(job, counts.rows(), (morsel, from, to, scratch) -> {
            Morsels.scan(job, counts, from, to, scratch, (at, batch) -> {
                long total = before[morsel];
                for (int i = 0; i < batch.size; i++) {
                    total += batch.values[i];
                    batch.values[i] = total;
                }
                before[morsel] = total;
                writer.write(at + 1, batch);
            });
        });
        return writer.finish();
    }

    /** Whether reading a column runs a kernel. */
    public static boolean isComputed(Column column) {
        return switch (column) {
            case DerivedColumn _ -> true;
            case RelabelledColumn relabelled -> isComputed(relabelled.source());
            case GatheredColumn view -> isComputed(view.source()) || isComputed(view.rowNumbers());
            default -> false;
        };
    }

    private static boolean isFlat(Column column) {
        return switch (column) {
            case DerivedColumn _ -> false;
            case RelabelledColumn relabelled -> isFlat(relabelled.source());
            case GatheredColumn view -> view.rowNumbers() instanceof SequenceColumn && isFlat(view.source());
            default -> true;
        };
    }
}
