package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IntegerLoop;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Scatter;
import furrow.engine.kernel.Within;
import furrow.engine.memory.Region;
import furrow.engine.sort.Key;
import furrow.engine.sort.Partitions;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Groups keys of a wide range: in one shared hash table if they are few, else partition by partition. */
final class HashGrouping {
    private static final int PARTITION_BITS = 12;

    private HashGrouping() {}

    /** Numbers the distinct keys in no particular order, or gives up with null once they are too many. */
    static @Nullable Key numberIfFew(Job job, Column keys) {
        int limit = job.tuning().hashedGroups();
        long rows = keys.rows();
        // With so few rows, those that are new to the table are a good share, and only one thread can add them.
        int expected = rows < Batch.ROWS || rows > 4L * limit
                ? 0
                : (int) DistinctGuess.of(
                        List.of(GatheredColumn.of(keys, RowNumbers.sample(rows, DistinctGuess.SAMPLE_ROWS))), rows);
        if (expected > Math.max(Batch.ROWS, rows / 16)) {
            return null;
        }
        KeyTable table = new KeyTable();
        AtomicBoolean overflowed = new AtomicBoolean();
        AtomicLong read = new AtomicLong();
        ColumnWriter writer = ColumnWriter.ofRowNumbers(job, keys.rows(), Math.min(keys.rows(), limit));
        Morsels.forEach(job, keys.rows(), (_, from, to, numbers) -> {
            Batch batch = numbers.child(0);
            for (long at = from; at < to && !overflowed.get(); at += Batch.ROWS) {
                keys.read(at, (int) Math.min(Batch.ROWS, to - at), batch);
                int size = batch.size;
                long seen = read.addAndGet(size);
                numbers.reset(batch.stretchEnd(0) == size ? 1 : size);
                if (!table.get(batch, numbers.size, numbers.values)
                        && areMany(addAbsent(table, batch, numbers), seen, keys.rows(), limit)) {
                    overflowed.set(true);
                }
                Arrays.fill(numbers.values, numbers.size, size, numbers.values[0]);
                numbers.reset(size);
                writer.write(at, numbers);
            }
        });
        Column numbers = writer.finish();
        if (overflowed.get()) {
            numbers.regions(job::free);
            return null;
        }
        return Key.ofNumbers(numbers, table.size());
    }

    /** As with shared birthdays, n draws from d keys give about n * n / 2d repeats, so many show long before the limit. */
    private static boolean areMany(int distinct, long seen, long rows, int limit) {
        return distinct > limit
                || (rows > limit
                        && distinct > limit / 8
                        && (double) seen * seen > 2.0 * limit * (seen - distinct)
                        && 2L * distinct > seen);
    }

    private static int addAbsent(KeyTable table, Batch keys, Batch numbers) {
        synchronized (table) {
            for (int i = 0; i < numbers.size; i++) {
                if (numbers.values[i] == KeyTable.ABSENT) {
                    numbers.values[i] = table.putIfAbsent(keys.values[i], table.size());
                }
            }
            return table.size();
        }
    }

    /** Finds for each row the first one with its key, its leader. A group's number is its leader's rank. */
    static Groups partitioned(Job job, Column keys) {
        long rows = keys.rows();
        Region distances = measureDistances(job, keys);
        Column distance = RowNumbers.column(distances, rows);
        RowSet leaders = new RowSet(job, Within.of(distance, 0, 0));

        Column leaderOfRow =
                DerivedColumn.of(DataType.INTEGER, IntegerLoop.MINUS, new SequenceColumn(0, rows), distance);
        Column ids = leaders.count() == rows ? null : leaders.ranksOf(leaderOfRow);
        job.free(distances);
        return ids == null
                ? Groups.each(rows)
                : new Groups(
                        new Groups.Slots(ids, leaders.count(), new SequenceColumn(0, leaders.count())),
                        leaders.rowNumbers());
    }

    /** Writes how far back the leader is, for the rows that are not their own. */
    private static Region measureDistances(Job job, Column keys) {
        Column scrambled =
                DerivedColumn.of(DataType.INTEGER, (in, out) -> KeyTable.mix(in[0].values, out.values, out.size), keys);
        try (Partitions parts =
                new Partitions(job, scrambled, new SequenceColumn(0, keys.rows()), 0, -1, PARTITION_BITS)) {
            Region distances = Scatter.fill(job, keys.rows(), 0, target -> followAll(job, parts, target));
            job.free(parts.rowNumbers());
            return distances;
        }
    }

    private static void followAll(Job job, Partitions parts, Scatter distances) {
        job.forEachWith(parts.buckets(), () -> {
            FirstRows search = new FirstRows();
            return bucket -> search.measure(job, parts, bucket, distances);
        });
    }
}
