package furrow.engine.sort;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A stable, parallel, most-significant-digit radix sort. It gives row numbers and moves no column. */
public final class Sort {
    private static final int BIN_BITS = 16;

    private Sort() {}

    /** The row numbers in sorted order. Text sorts by code point. */
    public static Column order(Job job, List<SortKey> sortKeys) {
        try (Job.Step step = job.step("sort")) {
            long rows = RowNumbers.checked(sortKeys.getFirst().column().rows());
            step.rows(rows, rows);
            Column order = job.scoped(() -> orderByKeys(job, encode(job, sortKeys)), Column::regions);
            step.note(order instanceof SequenceColumn ? "already in order" : "radix sort");
            return order;
        }
    }

    /** The same order in as few keys as it fits. */
    public static List<Key> packed(List<Key> keys) {
        List<Key> words = new ArrayList<>();
        for (Key key : keys) {
            words.add(
                    !words.isEmpty() && words.getLast().canPack(key)
                            ? words.removeLast().pack(key)
                            : key);
        }
        return words;
    }

    /** The row numbers in the order of encoded keys, most significant first. */
    public static Column orderByKeys(Job job, List<Key> keys) {
        // Keys too wide for one word take a pass each, least significant first; stability keeps the earlier work.
        Column order = new SequenceColumn(0, keys.getFirst().codes().rows());
        for (Key word : packed(keys).reversed()) {
            Column codes = GatheredColumn.of(word.codes(), order);
            if (word.max() != 0 && !isAscending(job, codes)) {
                Column flat = order instanceof SequenceColumn ? codes : Columns.copy(job, codes);
                order = RowNumbers.column(sort(job, flat, order, 0, word.max()), order.rows());
            }
        }
        return order;
    }

    /** Encodes keys of any type, most significant first. */
    public static List<Key> encode(Job job, List<SortKey> sortKeys) {
        List<Key> keys = new ArrayList<>();
        for (SortKey key : sortKeys) {
            Column column = key.column().type().isText() ? TextSort.ranks(job, key.column()) : key.column();
            keys.addAll(Key.encode(job, new SortKey(column, key.descending(), key.missingLast(), key.nanGreatest())));
        }
        return keys;
    }

    /** Whether a column is in ascending order, missing values first. */
    public static boolean isSorted(Job job, Column column) {
        return encode(job, SortKey.ascending(List.of(column))).stream().allMatch(key -> isAscending(job, key.codes()));
    }

    /** Whether rows are in ascending order of several columns. */
    public static boolean isSorted(Job job, List<Column> columns) {
        // Keys too wide for one word are sorted by one after the other, even if together they were in order.
        return job.scoped(
                () -> isAscending(job, orderByKeys(job, encode(job, SortKey.ascending(columns)))), (_, _) -> {});
    }

    /** Whether the codes of a key never fall. It stops at the first that does. */
    public static boolean isAscending(Job job, Column codes) {
        AtomicBoolean sorted = new AtomicBoolean(true);
        Morsels.forEach(job, codes.rows(), (_, from, to, batch) -> {
            // Batches overlap by one row, so every pair of neighbours is seen.
            for (long at = Math.max(0, from - 1); at < to - 1 && sorted.get(); at += Batch.ROWS - 1) {
                codes.read(at, (int) Math.min(Batch.ROWS, to - at), batch);
                for (int i = 1; i < batch.size; i++) {
                    if (Long.compareUnsigned(batch.values[i - 1], batch.values[i]) > 0) {
                        sorted.set(false);
                        return;
                    }
                }
            }
        });
        return sorted.get();
    }

    private static Region sort(Job job, Column keys, Column rowNumbers, long min, long span) {
        if (keys.rows() <= job.tuning().localSortRows() / 4) {
            return sortAlone(job, keys, rowNumbers, min);
        }
        try (Partitions partitions = new Partitions(job, keys, rowNumbers, min, span, BIN_BITS)) {
            if (!partitions.isExact()) {
                sortBuckets(job, partitions);
            }
            return partitions.rowNumbers();
        }
    }

    private static Region sortAlone(Job job, Column keys, Column rowNumbers, long min) {
        int size = (int) keys.rows();
        LocalSort local = new LocalSort();
        local.reserve(size);
        Batch numbers = new Batch(size);
        Morsels.scanInOrder(job, keys, (from, batch) -> {
            rowNumbers.read(from, batch.size, numbers);
            for (int i = 0; i < batch.size; i++) {
                local.keys[(int) from + i] = (batch.values[i] - min) ^ Long.MIN_VALUE;
                local.items[(int) from + i] = (int) numbers.values[i];
            }
        });
        local.sort(0, size);
        Region sorted = RowNumbers.allocate(job, size);
        MemorySegment.copy(local.items, 0, sorted.segment(), JAVA_INT, 0, size);
        return sorted;
    }

    private static void sortBuckets(Job job, Partitions partitions) {
        MemorySegment sorted = partitions.rowNumbers().segment();
        int localRows = job.tuning().localSortRows();
        job.forEachWith(partitions.buckets(), () -> {
            LocalSort local = new LocalSort();
            return bucket -> {
                int size = partitions.size(bucket);
                if (size <= localRows) {
                    local.reserve(size);
                    partitions.load(partitions.start(bucket), size, local.keys, local.items, 0);
                    local.sort(0, size);
                    MemorySegment.copy(local.items, 0, sorted, JAVA_INT, 4L * partitions.start(bucket), size);
                }
            };
        });
        // An oversized bucket is split again by all threads, or one would be left with all the work.
        for (int bucket = 0; bucket < partitions.buckets(); bucket++) {
            Bounds bounds = partitions.size(bucket) > localRows
                    ? Columns.exactBounds(job, partitions.keys(bucket))
                    : Bounds.NONE;
            if (bounds.min() < bounds.max()) {
                long span = bounds.max() - bounds.min();
                Region part = sort(job, partitions.keys(bucket), partitions.rowNumbers(bucket), bounds.min(), span);
                sorted.asSlice(4L * partitions.start(bucket)).copyFrom(part.segment());
                job.free(part);
            }
        }
    }
}
