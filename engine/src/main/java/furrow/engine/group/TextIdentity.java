package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.kernel.Pools;
import furrow.engine.simd.Words;
import furrow.engine.sort.Key;
import furrow.engine.task.Job;
import java.util.concurrent.atomic.AtomicBoolean;

/** Gives texts numbers that are equal exactly when the texts are. */
public final class TextIdentity {
    private TextIdentity() {}

    static Column of(Job job, Column column) {
        Column texts = Pools.compact(job, column);
        TextPool pool = texts.pool();
        return pool != null && pool.isDistinct()
                ? RelabelledColumn.plus(texts, 0)
                : Pools.numberTexts(job, texts, entries -> number(job, entries));
    }

    /** Groups by hash and then checks the groups, so that a collision costs a second attempt and never a wrong answer. */
    private static Column number(Job job, Column texts) {
        for (long seed = 1; ; seed++) {
            long multiplier = KeyTable.mix(seed) | 1;
            AtomicBoolean anyLong = new AtomicBoolean();
            Kernel hashing = (in, out) -> {
                if (hash(in[0].texts(), multiplier, out)) {
                    anyLong.set(true);
                }
            };
            Column hashes = Columns.copy(job, DerivedColumn.of(DataType.INTEGER, hashing, texts));
            Groups groups = Grouping.ofKey(job, new Key(hashes, -1));
            Column ids = Columns.flatten(job, groups.ids(job));
            hashes.regions(job::free);
            if (!anyLong.get()
                    || groups.count() == groups.rows()
                    || allEqual(job, texts, GatheredColumn.of(groups.firstRows(job), ids))) {
                return ids;
            }
        }
    }

    private static boolean allEqual(Job job, Column texts, Column leaders) {
        AtomicBoolean equal = new AtomicBoolean(true);
        Morsels.scan(job, leaders, (from, batch) -> {
            Batch followers = batch.child(2);
            int count = 0;
            for (int i = 0; i < batch.size; i++) {
                long leader = batch.values[i];
                batch.values[count] = leader;
                followers.values[count] = from + i;
                count += leader != from + i ? 1 : 0;
            }
            batch.reset(count);
            followers.reset(count);
            texts.gather(batch);
            texts.gather(followers);
            TextBuffer left = batch.texts();
            TextBuffer right = followers.texts();
            for (int i = 0; i < count; i++) {
                if (left.compare(i, right, i) != 0) {
                    equal.set(false);
                }
            }
        });
        return equal.get();
    }

    /** A text of under eight bytes is its own number, with its length. Returns whether some text is longer. */
    public static boolean hash(TextBuffer texts, long multiplier, Batch out) {
        boolean anyLong = false;
        for (int i = 0; i < out.size; i++) {
            int length = texts.length(i);
            anyLong |= length >= Long.BYTES;
            out.values[i] = length < Long.BYTES
                    ? texts.firstBytes(i) << 3 | length
                    : hash(texts.bytes(), texts.start(i), texts.end(i), multiplier);
        }
        return anyLong;
    }

    private static long hash(byte[] bytes, int from, int to, long multiplier) {
        long hash = multiplier * (to - from + 1);
        int at = from;
        for (; to - at >= 8; at += 8) {
            hash = fold(hash ^ Words.at(bytes, at), multiplier);
        }
        return fold(hash ^ (Words.at(bytes, at) & ((1L << (8 * (to - at))) - 1)), multiplier);
    }

    private static long fold(long value, long multiplier) {
        return (value * multiplier) ^ Math.unsignedMultiplyHigh(value, multiplier);
    }
}
