package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.PartedPool;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A costly condition on one column, decided once for each value as it turns up. Finding the distinct values beforehand
 * would load every piece, also those that a filter skips. Threads race to fill the tables, with equal answers.
 */
public final class Remembered implements Kernel.SeeingMissing {
    private static final int MOST_NUMBERS = 1 << 20;
    private static final byte UNKNOWN = 0;
    private static final byte FALSE = 2;
    private static final byte MISSING = 4;

    /** Stands for the table of a piece whose texts are too different to be worth one. */
    private static final byte[] NO_TABLE = {};

    private final @Nullable PartedPool pool;
    private final long least;
    private final Column ofValues;
    private final Column ofMissing;
    private final byte[] @Nullable [] tables;

    private Remembered(Column key, long least, long count, UnaryOperator<Column> condition) {
        this.least = least;
        pool = key.pool() instanceof PartedPool parted ? parted : null;
        ofValues = condition.apply(new RelabelledColumn(new SequenceColumn(least, count), key.type(), pool, 0));
        ofMissing = condition.apply(ConstantColumn.missing(key.type()));
        tables = new byte[pool == null ? 1 : pool.count()][];
    }

    /**
     * The condition for each row of a column; null unless its texts come in pieces or its numbers from a small range.
     *
     * @param condition makes the logical column from any column of the key's type
     */
    public static @Nullable Column of(Column key, UnaryOperator<Column> condition) {
        if (key.pool() instanceof PartedPool pool) {
            return DerivedColumn.of(DataType.LOGICAL, new Remembered(key, 0, pool.size(), condition), key);
        }
        Bounds bounds = key.type().isText() || key.type().isDouble() ? null : key.bounds();
        long span = bounds == null || bounds.isEmpty() ? -1 : bounds.max() - bounds.min();
        return bounds == null || span < 0 || span >= Math.min(MOST_NUMBERS, key.rows() / 2)
                ? null
                : DerivedColumn.of(DataType.LOGICAL, new Remembered(key, bounds.min(), span + 1, condition), key);
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        Batch keys = in[0];
        keys.add(-least);
        boolean any = keys.fillMissingAlike();
        if (any && PartedPool.areOfOnePart(keys)) {
            answerFromOne(table(PartedPool.partOf(keys.values[0])), keys, out);
        } else if (any) {
            answer(keys, out);
        }
        if (keys.hasMissing) {
            answerMissing(keys, out);
        }
    }

    private void answerFromOne(byte[] table, Batch keys, Batch out) {
        if (table.length == 0) {
            // Gathering into the output would take its first child, the keys, for scratch space.
            Batch answers = keys.child(0);
            answers.reset(keys.size);
            System.arraycopy(keys.values, 0, answers.values, 0, keys.size);
            ofValues.gather(answers);
            out.copyFrom(answers);
        } else if (lookUp(table, keys.values, out.values, out.size) != FALSE) {
            answer(keys, out);
        }
    }

    /** Gives {@link #FALSE} if every answer was known and present. */
    private static int lookUp(byte[] table, long[] keys, long[] answers, int size) {
        int all = FALSE;
        for (int i = 0; i < size; i++) {
            byte state = table[(int) keys[i]];
            all &= state;
            answers[i] = state & 1;
        }
        return all;
    }

    private void answer(Batch keys, Batch out) {
        Batch open = keys.child(0);
        long[] rows = keys.child(1).values;
        int count = 0;
        int part = -1;
        byte[] table = NO_TABLE;
        for (int i = 0; i < keys.size; i++) {
            if (PartedPool.partOf(keys.values[i]) != part) {
                part = PartedPool.partOf(keys.values[i]);
                table = table(part);
            }
            byte state = table.length == 0 ? UNKNOWN : table[(int) keys.values[i]];
            if (state == UNKNOWN) {
                rows[count] = i;
                open.values[count++] = keys.values[i];
            } else {
                put(state, i, out);
            }
        }
        open.reset(count);
        if (count > 0) {
            ofValues.gather(open);
        }
        for (int k = 0; k < count; k++) {
            byte state = stateOf(open, k);
            long key = keys.values[(int) rows[k]];
            table = table(PartedPool.partOf(key));
            if (table.length > 0) {
                table[(int) key] = state;
            }
            put(state, (int) rows[k], out);
        }
    }

    private void answerMissing(Batch keys, Batch out) {
        Batch one = keys.child(0);
        ofMissing.read(0, 1, one);
        byte state = stateOf(one, 0);
        for (int word = 0; word < out.words(); word++) {
            out.missing[word] &= ~keys.missing[word];
            for (long bits = keys.missing[word]; bits != 0; bits &= bits - 1) {
                put(state, 64 * word + Long.numberOfTrailingZeros(bits), out);
            }
        }
    }

    private static byte stateOf(Batch answers, int row) {
        return answers.isMissing(row) ? MISSING : (byte) (FALSE + answers.values[row]);
    }

    private static void put(byte state, int row, Batch out) {
        out.values[row] = state & 1;
        if (state == MISSING) {
            out.setMissing(row);
        }
    }

    private byte[] table(int part) {
        byte[] table = tables[part];
        if (table == null) {
            table = pool == null
                    ? new byte[(int) ofValues.rows()]
                    : pool.parts().repeats(part)
                            ? new byte[(int) pool.parts().pool(part).size()]
                            : NO_TABLE;
            tables[part] = table;
        }
        return table;
    }

    @Override
    public @Nullable Bounds bounds(List<Bounds> in) {
        Bounds keys = in.getFirst();
        if (keys.isWidest()) {
            return null;
        }
        Bounds present = keys.isEmpty() ? Bounds.NONE : ofValues.bounds(keys.min() - least, keys.max() - least + 1);
        Bounds missing = keys.missing() ? ofMissing.bounds() : Bounds.NONE;
        return present == null || missing == null ? null : present.union(missing);
    }
}
