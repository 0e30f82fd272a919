package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Blocks;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Writes the columns of a table out. */
final class TableCopy {
    /** Row numbers count as near each other while a batch of them spans at most this many blocks on average. */
    private static final int NEAR_BLOCKS = 32;

    private static final int COLUMNS_A_TASK = 64;

    private final Job job;
    private final Table table;
    private final Column[] copies;

    private TableCopy(Job job, Table table) {
        this.job = job;
        this.table = table;
        copies = table.columns().toArray(Column[]::new);
    }

    static List<Column> of(Job job, Table table) {
        TableCopy copy = new TableCopy(job, table);
        copy.writeAll();
        return List.of(copy.copies);
    }

    private void writeAll() {
        IdentityHashMap<Column, List<Integer>> views = new IdentityHashMap<>();
        List<Integer> others = new ArrayList<>();
        for (int position = 0; position < copies.length; position++) {
            if (copies[position] instanceof GatheredColumn(StoredColumn source, StoredColumn rows)
                    && source.rows() > 0
                    && !rows.bounds().isEmpty()) {
                views.computeIfAbsent(rows, _ -> new ArrayList<>()).add(position);
            } else if (!isFresh(copies[position])) {
                others.add(position);
            }
        }
        views.forEach((rows, positions) -> {
            if (areNear(rows)) {
                take(rows, positions);
            } else {
                others.addAll(positions);
            }
        });
        if (table.rows() > job.tuning().morselRows()) {
            // One column at a time, so that a random gather has the cache to itself.
            others.forEach(this::copy);
        } else {
            job.forEach(others.size(), k -> copy(others.get(k)));
        }
    }

    /** Columns never change, so one that this very job wrote out is as good as its copy. */
    private boolean isFresh(Column column) {
        return (column instanceof ConstantColumn && column.rows() <= 1)
                || (column instanceof RelabelledColumn relabelled
                        ? isFresh(relabelled.source())
                        : column instanceof StoredColumn stored && stored.isWrittenBy(job));
    }

    private void copy(int position) {
        copies[position] = Columns.copy(job, table.column(position));
    }

    /** So they are after a filter. The source's block statistics then serve the copy, and nothing is widened. */
    private static boolean areNear(Column rows) {
        long blocks = 0;
        for (long from = 0; from < rows.rows(); from += Blocks.ROWS) {
            Bounds range = requireNonNull(rows.bounds(from, from + 1));
            blocks += range.isEmpty() ? 0 : (range.max() - range.min()) / Blocks.ROWS;
        }
        Bounds all = requireNonNull(rows.bounds());
        return blocks <= 2 * ((all.max() - all.min()) / Blocks.ROWS)
                && blocks <= NEAR_BLOCKS * (rows.rows() / Batch.ROWS + 1);
    }

    private void take(Column rows, List<Integer> positions) {
        StoredColumn[] sources = positions.stream()
                .map(position -> (StoredColumn) ((GatheredColumn) copies[position]).source())
                .toArray(StoredColumn[]::new);
        ColumnWriter[] writers = new ColumnWriter[sources.length];
        Arrays.setAll(writers, k -> new ColumnWriter(job, sources[k], rows.rows()));
        // Tasks are cut both ways, so that a short, wide table and a few chosen rows have several too.
        int groups = Math.ceilDiv(sources.length, COLUMNS_A_TASK);
        int height = (int)
                Math.min(job.tuning().morselRows(), Batch.ROWS * (1 + rows.rows() / (8L * job.threads() * Batch.ROWS)));
        job.forEachWith(Math.toIntExact(groups * Math.ceilDiv(rows.rows(), height)), () -> {
            Batch scratch = new Batch(rows.rows());
            return task -> {
                int first = task % groups * COLUMNS_A_TASK;
                long from = (long) (task / groups) * height;
                int count = (int) Math.min(height, rows.rows() - from);
                int end = Math.min(sources.length, first + COLUMNS_A_TASK);
                Morsels.scan(job, rows, from, from + count, scratch, (at, batch) -> {
                    batch.fillMissing(0);
                    for (int k = first; k < end; k++) {
                        writers[k].take(at, sources[k], batch);
                    }
                });
                Bounds range = requireNonNull(rows.bounds(from, from + count));
                for (int k = first; k < end; k++) {
                    // A bound may be wider than the source, which the row numbers themselves never are.
                    long min = Math.max(0, range.min());
                    long max = Math.min(sources[k].rows() - 1, range.max());
                    writers[k].noteTaken(from, count, sources[k], new Bounds(min, max, range.missing()));
                }
            };
        });
        for (int k = 0; k < writers.length; k++) {
            copies[positions.get(k)] = writers[k].finish();
        }
    }
}
