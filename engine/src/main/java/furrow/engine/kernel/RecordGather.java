package furrow.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.StoredColumn;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the same rows of several long columns, when those rows are in no order. Fetching a value then waits for
 * memory, so the columns are first packed into one record for each row, and a row waits once for all of them.
 */
final class RecordGather {
    private static final int MOST_WORDS = 4;
    private static final int LEAST_COLUMNS = 3;

    /** So few rows that their records stay in the cache, and their pages known, while word after word is fetched. */
    private static final int ROWS_A_TURN = 256;

    private final Job job;
    private final List<Member> members = new ArrayList<>();
    private final int[] usedBits = new int[MOST_WORDS + 2];
    private int words;

    /** Some bits of a record, which hold a value's distance from a base. */
    private record Field(int word, int shift, int bits, long base) {
        void pack(long[] values, int size, long[] packed) {
            long mask = -1L >>> -bits;
            for (int i = 0; i < size; i++) {
                packed[i] |= ((values[i] - base) & mask) << shift;
            }
        }

        void unpack(long[] packed, int size, long[] values) {
            long mask = -1L >>> -bits;
            for (int i = 0; i < size; i++) {
                values[i] = (packed[i] >>> shift & mask) + base;
            }
        }
    }

    private record Member(
            StoredColumn source, Field value, @Nullable Field missing, Consumer<Column> result) {}

    RecordGather(Job job) {
        this.job = job;
    }

    /** Whether fetching so many rows of a column repays packing all of it. */
    static boolean suits(Job job, Column source, long fetched) {
        return source.rows() > 16L * job.tuning().morselRows() && fetched >= source.rows() / 2;
    }

    /** Adds a column that {@link #suits}, unless the record is full. */
    boolean add(StoredColumn source, Consumer<Column> result) {
        if (!members.isEmpty() && source.rows() != members.getFirst().source.rows()) {
            return false;
        }
        int[] before = usedBits.clone();
        Bounds bounds = source.bounds();
        Field value = source.type().isDouble() || bounds.isEmpty()
                ? place(64, 0)
                : place(64 - Long.numberOfLeadingZeros((bounds.max() - bounds.min()) | 1), bounds.min());
        Field missing = bounds.missing() ? place(1, 0) : null;
        if (usedBits[MOST_WORDS] > 0) {
            System.arraycopy(before, 0, usedBits, 0, before.length);
            return false;
        }
        words = (int) IntStream.of(usedBits).filter(bits -> bits > 0).count();
        return members.add(new Member(source, value, missing, result));
    }

    private Field place(int bits, long base) {
        int word = 0;
        while (usedBits[word] + bits > 64) {
            word++;
        }
        usedBits[word] += bits;
        return new Field(word, usedBits[word] - bits, bits, base);
    }

    /** Hands each column its result, unless they are too few to gain or memory is short. */
    void run(Column rowNumbers) {
        long rows = members.getFirst().source.rows();
        long bytes = 8L * words * rows;
        if (members.size() < LEAST_COLUMNS
                || !job.memory().hasRoomFor(bytes + 8L * members.size() * rowNumbers.rows())) {
            return;
        }
        Region records = job.allocate(bytes);
        Morsels.forEach(job, rows, (_, from, to, batch) -> {
            for (long at = from; at < to; at += Batch.ROWS) {
                pack(at, (int) Math.min(Batch.ROWS, to - at), batch, records.segment());
            }
        });
        List<ColumnWriter> writers = members.stream()
                .map(Member::source)
                .map(source -> new ColumnWriter(job, source.type(), rowNumbers.rows(), source.bounds(), source.pool()))
                .toList();
        Morsels.scan(job, rowNumbers, (at, batch) -> unpack(records.segment(), at, batch, writers));
        job.free(records);
        IntStream.range(0, members.size())
                .forEach(k -> members.get(k).result.accept(writers.get(k).finish()));
    }

    private void pack(long from, int size, Batch scratch, MemorySegment records) {
        for (int word = 0; word < words; word++) {
            Arrays.fill(scratch.child(word).values, 0);
        }
        Batch batch = scratch.child(words);
        for (Member member : members) {
            member.source.read(from, size, batch);
            member.value.pack(batch.values, size, scratch.child(member.value.word).values);
            if (member.missing != null) {
                batch.masks().expand(batch.missing, batch.words(), batch.values);
                member.missing.pack(batch.values, size, scratch.child(member.missing.word).values);
            }
        }
        for (int word = 0; word < words; word++) {
            store(scratch.child(word).values, size, records, 8 * (from * words + word), 8L * words);
        }
    }

    private static void store(long[] packed, int size, MemorySegment records, long first, long stride) {
        for (int i = 0; i < size; i++) {
            records.set(JAVA_LONG_UNALIGNED, first + i * stride, packed[i]);
        }
    }

    private void unpack(MemorySegment records, long position, Batch rows, List<ColumnWriter> writers) {
        rows.fillMissing(0);
        for (int from = 0; from < rows.size; from += ROWS_A_TURN) {
            for (int word = 0; word < words; word++) {
                fetch(
                        records,
                        rows.values,
                        from,
                        Math.min(rows.size, from + ROWS_A_TURN),
                        word,
                        rows.child(word).values);
            }
        }
        Batch batch = rows.child(words);
        for (int k = 0; k < members.size(); k++) {
            Member member = members.get(k);
            batch.reset(rows.size);
            if (member.missing != null) {
                member.missing.unpack(rows.child(member.missing.word).values, rows.size, batch.values);
                batch.masks().within(batch.values, batch.words(), 1, 1, batch.missing);
                batch.clipMask(batch.missing);
                batch.hasMissing = true;
            }
            batch.addMissing(rows);
            member.value.unpack(rows.child(member.value.word).values, rows.size, batch.values);
            writers.get(k).write(position, batch);
        }
    }

    private void fetch(MemorySegment records, long[] rows, int from, int to, int word, long[] packed) {
        long stride = 8L * words;
        for (int i = from; i < to; i++) {
            packed[i] = records.get(JAVA_LONG_UNALIGNED, rows[i] * stride + 8L * word);
        }
    }
}
