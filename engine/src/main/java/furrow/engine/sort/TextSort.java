package furrow.engine.sort;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.Pools;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.Scatter;
import furrow.engine.memory.Region;
import furrow.engine.task.Job;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;

/** Ranks texts by code point, so that everything else can compare integers. */
public final class TextSort {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** A word holds this many bytes of a text, and then how many bytes were left, up to one more. */
    private static final int WORD_BYTES = 7;

    private final Job job;
    private final Column texts;
    private final Scatter ranks;
    private final int localRows;

    private TextSort(Job job, Column texts, Scatter ranks) {
        this.job = job;
        this.texts = texts;
        this.ranks = ranks;
        this.localRows = job.tuning().localSortRows();
    }

    /** For each row, a number that is ordered as its text is, and equal for equal texts. Missing stays missing. */
    public static Column ranks(Job job, Column column) {
        return Pools.numberTexts(job, column, texts -> {
            Region ranks = Scatter.fill(
                    job,
                    texts.rows(),
                    null,
                    target -> new TextSort(job, texts, target).rank(new SequenceColumn(0, texts.rows()), 0));
            return RowNumbers.column(ranks, texts.rows());
        });
    }

    /** Ranks some rows, which take the places from {@code firstRank} on. */
    private void rank(Column rows, int firstRank) {
        if (rows.rows() <= localRows / 8) {
            new Worker().rank(rows, firstRank, 0);
            return;
        }
        Column subset = GatheredColumn.of(texts, rows);
        int prefix = commonPrefix(subset);
        Kernel leading = (in, out) -> {
            TextBuffer buffer = in[0].texts();
            for (int i = 0; i < out.size; i++) {
                out.values[i] = word(buffer, i, prefix);
            }
        };
        Column words = Columns.copy(job, DerivedColumn.of(DataType.INTEGER, leading, subset));
        Bounds bounds = Columns.bounds(job, words);
        if (bounds.min() == bounds.max()) {
            Morsels.scan(job, rows, (_, batch) -> {
                for (int i = 0; i < batch.size; i++) {
                    ranks.set(batch.values[i], firstRank);
                }
            });
            return;
        }
        Partitions parts = new Partitions(job, words, rows, bounds.min(), bounds.max() - bounds.min(), 16);
        words.regions(job::free);
        job.forEachWith(parts.buckets(), () -> {
            Worker worker = new Worker();
            return bucket -> {
                if (parts.size(bucket) <= localRows) {
                    worker.rank(parts, bucket, bounds.min(), firstRank + parts.start(bucket), prefix);
                }
            };
        });
        parts.close();
        for (int bucket = 0; bucket < parts.buckets(); bucket++) {
            if (parts.size(bucket) > localRows) {
                rank(parts.rowNumbers(bucket), firstRank + parts.start(bucket));
            }
        }
        job.free(parts.rowNumbers());
    }

    private int commonPrefix(Column subset) {
        Batch firstRow = new Batch(1);
        subset.read(0, 1, firstRow);
        TextBuffer model = firstRow.texts();
        AtomicInteger shortest = new AtomicInteger(model.end(0));
        Morsels.forEach(job, subset.rows(), (_, from, to, scratch) -> {
            Morsels.scan(job, subset, from, shortest.get() == 0 ? from : to, scratch, (_, batch) -> {
                TextBuffer buffer = batch.texts();
                int prefix = shortest.get();
                for (int i = 0; i < batch.size && prefix > 0; i++) {
                    int differs =
                            Arrays.mismatch(model.bytes(), 0, prefix, buffer.bytes(), buffer.start(i), buffer.end(i));
                    prefix = differs < 0 ? prefix : differs;
                }
                shortest.accumulateAndGet(prefix, Math::min);
            });
        });
        return shortest.get();
    }

    /** Places in a sorted order whose texts agree in so many bytes. */
    private record Tie(int from, int to, int offset) {}

    /** Ranks as many rows as fit one thread's cache. It fetches a text only if its leading bytes are tied. */
    private final class Worker {
        private final LocalSort local = new LocalSort();
        private final TextBuffer buffer = new TextBuffer();
        private final Batch batch = new Batch(texts.rows());
        private final Deque<Tie> ties = new ArrayDeque<>();
        private int[] rowOfEntry = new int[0];

        void rank(Column rows, int firstRank, int offset) {
            int size = (int) rows.rows();
            local.reserve(size);
            Morsels.scan(job, rows, 0, size, batch, (from, some) -> {
                for (int i = 0; i < some.size; i++) {
                    local.items[(int) from + i] = (int) some.values[i];
                }
            });
            ties.push(new Tie(0, size, offset));
            untie(firstRank);
        }

        void rank(Partitions parts, int bucket, long leastWord, int firstRank, int offset) {
            if (parts.isExact()) {
                rank(parts.rowNumbers(bucket), firstRank, offset);
                return;
            }
            int size = parts.size(bucket);
            local.reserve(size);
            parts.load(parts.start(bucket), size, local.keys, local.items, 0);
            split(new Tie(0, size, offset), leastWord, firstRank, false);
            untie(firstRank);
        }

        private void untie(int firstRank) {
            fetchTied();
            while (!ties.isEmpty()) {
                Tie tie = ties.pop();
                for (int i = tie.from; i < tie.to; i++) {
                    local.keys[i] = word(buffer, local.items[i], tie.offset);
                }
                split(tie, 0, firstRank, true);
            }
        }

        /** Replaces the row numbers of the tied items by the entries of their texts. */
        private void fetchTied() {
            rowOfEntry = rowOfEntry.length < local.items.length ? new int[local.items.length] : rowOfEntry;
            int count = 0;
            for (Tie tie : ties) {
                for (int i = tie.from; i < tie.to; i++) {
                    rowOfEntry[count] = local.items[i];
                    local.items[i] = count++;
                }
            }
            buffer.clear();
            for (int done = 0; done < count; done += batch.size) {
                job.monitor().checkCancelled();
                batch.reset(Math.min(batch.values.length, count - done));
                for (int i = 0; i < batch.size; i++) {
                    batch.values[i] = rowOfEntry[done + i];
                }
                texts.gather(batch);
                TextBuffer loaded = batch.texts();
                for (int i = 0; i < batch.size; i++) {
                    buffer.add(loaded.bytes(), loaded.start(i), loaded.end(i));
                }
            }
        }

        /** Sorts by the keys, which are words less a base, and ranks the items that they settle. */
        private void split(Tie tie, long base, int firstRank, boolean fetched) {
            local.sort(tie.from, tie.to);
            for (int start = tie.from, end; start < tie.to; start = end) {
                end = start + 1;
                while (end < tie.to && local.keys[end] == local.keys[start]) {
                    end++;
                }
                if (end - start > 1 && ((local.keys[start] + base) & 0xFF) > WORD_BYTES) {
                    ties.push(new Tie(start, end, tie.offset + WORD_BYTES));
                } else {
                    for (int i = start; i < end; i++) {
                        ranks.set(fetched ? rowOfEntry[local.items[i]] : local.items[i], firstRank + start);
                    }
                }
            }
        }
    }

    /** The next bytes of a text as a signed number that sorts as they do. */
    private static long word(TextBuffer buffer, int entry, int offset) {
        int from = buffer.start(entry) + offset;
        int left = Math.min(buffer.end(entry) - from, WORD_BYTES + 1);
        long bytes = (long) WORD.get(buffer.bytes(), from) & ~(-1L >>> (8 * Math.min(left, WORD_BYTES)));
        return (bytes | left) ^ Long.MIN_VALUE;
    }
}
