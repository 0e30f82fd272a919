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
import java.util.function.Consumer;
import java.util.stream.Gatherers;

/** Writes the columns of a table out. */
final class TableCopy {
    /** Row numbers count as near each other while a batch of them spans at most this many blocks on average. */
    private static final int NEAR_BLOCKS = 32;

    private static final int COLUMNS_A_TASK = 512;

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
                others.addAll(gatherAsRecords(rows, positions));
            }
        });
        if (table.rows() > job.tuning().morselRows()) {
            // One column at a time, so that a random gather has the cache to itself.
            others.forEach(this::copy);
        } else {
            job.forEach(others.size(), k -> copy(others.get(k)));
        }
    }

    private StoredColumn source(int position) {
        return (StoredColumn) ((GatheredColumn) copies[position]).source();
    }

    /** Writes the columns that gain from it, and returns the others. */
    private List<Integer> gatherAsRecords(Column rows, List<Integer> positions) {
        List<RecordGather> records = new ArrayList<>();
        for (int position : positions) {
            StoredColumn source = source(position);
            Consumer<Column> result = column -> copies[position] = column;
            if (RecordGather.suits(job, source, rows.rows())
                    && (records.isEmpty() || !records.getLast().add(source, result))) {
                records.add(new RecordGather(job));
                records.getLast().add(source, result);
            }
        }
        records.forEach(record -> record.run(rows));
        return positions.stream()
                .filter(position -> copies[position] instanceof GatheredColumn)
                .toList();
    }

    /** Columns never change, so one that this very job wrote out is as good as its copy. */
    private boolean isFresh(Column column) {
        return (column instanceof ConstantColumn && column.rows() <= 1)
                || (column instanceof RelabelledColumn relabelled
                        ? isFresh(relabelled.source())
                        : column instanceof StoredColumn stored && stored.isWrittenBy(job));
    }

    private void copy(int position) {
        copies[position] = Columns.copy(job, Pools.compact(job, table.column(position)));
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
        // Tasks are cut both ways, so that a short, wide table and a few chosen rows have several too.
        List<List<StoredColumn>> groups = positions.stream()
                .map(this::source)
                .gather(Gatherers.windowFixed(COLUMNS_A_TASK))
                .toList();
        ColumnWriter[][] writers = new ColumnWriter[groups.size()][];
        Arrays.setAll(writers, group -> ColumnWriter.ofRowsOf(job, groups.get(group), rows.rows()));
        int height = (int)
                Math.min(job.tuning().morselRows(), Batch.ROWS * (1 + rows.rows() / (8L * job.threads() * Batch.ROWS)));
        job.forEach(Math.toIntExact(groups.size() * Math.ceilDiv(rows.rows(), height)), task -> {
            long from = (long) (task / groups.size()) * height;
            int group = task % groups.size();
            take(rows, from, Math.min(rows.rows(), from + height), groups.get(group), writers[group]);
        });
        for (int k = 0; k < positions.size(); k++) {
            copies[positions.get(k)] = writers[k / COLUMNS_A_TASK][k % COLUMNS_A_TASK].finish();
        }
    }

    private void take(Column rows, long from, long to, List<StoredColumn> sources, ColumnWriter[] writers) {
        Morsels.scan(job, rows, from, to, (at, batch) -> {
            batch.fillMissing(0);
            for (int k = 0; k < writers.length; k++) {
                writers[k].take(at, sources.get(k), batch);
            }
        });
        Bounds range = requireNonNull(rows.bounds(from, to));
        for (int k = 0; k < writers.length; k++) {
            // A bound may be wider than the source, which the row numbers themselves never are.
            long min = Math.max(0, range.min());
            long max = Math.min(sources.get(k).rows() - 1, range.max());
            writers[k].noteTaken(from, (int) (to - from), sources.get(k), new Bounds(min, max, range.missing()));
        }
    }
}
